import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { hasCode } from './client';

export function createQueryClient(): QueryClient {
  const onError = (error: Error): void => {
    if (hasCode(error, 'sign_in_required')) void client.invalidateQueries({ queryKey: ['session_get'] });
  };
  const client: QueryClient = new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    // The server is often on this very computer, and so within reach when the browser is offline.
    defaultOptions: {
      queries: {
        networkMode: 'always',
        retry: (failures, error) => failures < 2 && hasCode(error, 'unavailable'),
      },
      mutations: { networkMode: 'always' },
    },
  });
  return client;
}
