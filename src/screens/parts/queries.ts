import {
  QueryClient,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery as useClientQuery,
} from '@tanstack/react-query';

/** A read that fails is tried again at the next block, and a local node works with the network down. */
export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', structuralSharing: false, gcTime: 0, refetchOnReconnect: true },
  },
});
queryClient.mount();

/** The client is passed rather than provided, so that the library can load after the first values. */
export function useQuery<Data>(options: UseQueryOptions<Data>): UseQueryResult<Data> {
  return useClientQuery(options, queryClient);
}
