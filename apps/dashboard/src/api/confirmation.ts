import { createContext, use } from 'react';
import { hasCode } from './client';

/** Asks the person to prove who they are: for one consent request or, without one, for account changes. */
export const AskForProof = createContext<(request?: string) => Promise<void>>(() => Promise.resolve());

/** Runs something again after a fresh confirmation, if the server wants one. */
export function useConfirmed(): <Result>(act: () => Promise<Result>, request?: string) => Promise<Result> {
  const askForProof = use(AskForProof);
  return async (act, request) => {
    try {
      return await act();
    } catch (error) {
      if (!hasCode(error, 'confirmation_required')) throw error;
      await askForProof(request);
      return act();
    }
  };
}
