// The probe's thread. It reaches the chain only through the page.
import { connect } from '../../chain/connection.ts';
import type { Rpc } from '../../chain/rpc.ts';
import { errorOf, failureOf, type Request, type ToPage, type ToWorker } from './messages.ts';
import { probeContract } from './probe.ts';

const waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
const queue: Request[] = [];
let nextId = 0;

function post(message: ToPage): void {
  self.postMessage(message);
}

/** Requests of one tick travel in one message, so that the page can send them as one batch. */
const rpc: Rpc = {
  request: ({ method, params }) =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      waiting.set(id, { resolve, reject });
      if (queue.push({ id, method, params }) > 1) return;
      queueMicrotask(() => post({ type: 'requests', requests: queue.splice(0) }));
    }),
};

self.addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'start') {
    probeContract(connect(data.chain, rpc), data.contract, data.schema, { only: data.only }).then(
      (findings) => post({ type: 'done', findings }),
      (error: unknown) => post({ type: 'failed', failure: failureOf(error) }),
    );
    return;
  }
  for (const { id, result, failure } of data.replies) {
    if (failure) waiting.get(id)?.reject(errorOf(failure));
    else waiting.get(id)?.resolve(result as never);
    waiting.delete(id);
  }
});
