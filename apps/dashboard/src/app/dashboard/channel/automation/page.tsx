import type { Metadata } from 'next';

export { AutomationPage as default } from '../../../../automation-editor/automation-page';

export const metadata: Metadata = { title: 'Automation' };
