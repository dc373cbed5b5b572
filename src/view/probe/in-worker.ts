import { SanctumError } from '../../base/error.ts';
import type { Connection } from '../../chain/connection.ts';
import type { Contract } from '../../contract/contract.ts';
import type { ViewSchema } from '../../schema/schema.ts';
import type { Findings } from './findings.ts';
import { errorOf, failureOf, type Request, type ToPage, type ToWorker } from './messages.ts';
import type { ProbeOptions } from './probe.ts';

/** The probe stops itself long before. This ends one that is stuck, and allows for a slow download of its script. */
const TIME_LIMIT_MS = 30_000;

/** `probeContract`, off the page's thread. */
export function probeInWorker(
  { chain, rpc }: Connection,
  contract: Contract,
  schema: ViewSchema,
  { signal, only }: Pick<ProbeOptions, 'signal' | 'only'> = {},
): Promise<Findings> {
  if (signal?.aborted) return Promise.reject(signal.reason);
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const post = (message: ToWorker): void => worker.postMessage(message);
  const ended = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function relay(requests: Request[]): Promise<void> {
    const replies = await Promise.all(
      requests.map(({ id, method, params }) =>
        rpc.request({ method, params }).then(
          (result) => ({ id, result }),
          (error: unknown) => ({ id, failure: failureOf(error) }),
        ),
      ),
    );
    post({ type: 'replies', replies });
  }

  return new Promise<Findings>((resolve, reject) => {
    timer = setTimeout(() => reject(new SanctumError('probe_failed', 'The probe took too long.')), TIME_LIMIT_MS);
    signal?.addEventListener('abort', () => reject(signal.reason), { signal: ended.signal });
    worker.addEventListener('error', () => reject(new SanctumError('probe_failed', 'The probe could not be run.')));
    worker.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
      if (data.type === 'requests') void relay(data.requests);
      else if (data.type === 'done') resolve(data.findings);
      else reject(errorOf(data.failure));
    });
    // The endpoint's URL may hold a key, and the worker has no use for it.
    post({ type: 'start', chain: { ...chain, rpc: '' }, contract, schema, only });
  }).finally(() => {
    clearTimeout(timer);
    ended.abort();
    worker.terminate();
  });
}
