import { useMutation } from '@tanstack/react-query';
import { call } from '../api/client';
import { announceFailure } from '../display/failure';

/** The page is loaded afresh, so that nothing of this person's stays in its memory. */
export function useSignOut(): () => void {
  const { mutate } = useMutation({
    mutationFn: () => call('session_end', {}),
    onError: announceFailure,
    onSuccess: () => {
      sessionStorage.clear();
      location.reload();
    },
  });
  return () => {
    mutate();
  };
}
