import { event } from '@stagedoor/kernel';
import { z } from 'zod';

const about = { approval: z.string(), tool: z.string() };

export const ApprovalAsked = event('ApprovalAsked', 'An app’s call waits for its person’s approval.', about);
export const ApprovalGiven = event('ApprovalGiven', 'A person approved one call of their app.', about);
export const ApprovalDenied = event('ApprovalDenied', 'A person denied a call of their app.', about);

export const approvalEvents = [ApprovalAsked, ApprovalGiven, ApprovalDenied];
