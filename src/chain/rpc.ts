import type { Hex } from 'viem';
import { SanctumError } from '../base/error.ts';

/** An EIP-1193 provider, so viem's `custom` transport takes it as it is. */
export interface Rpc {
  request<Result = unknown>(args: { method: string; params?: unknown }): Promise<Result>;
}

/** The node refused this very request. One that cannot be reached, or that is over its rate, gives `rpc_unreachable`. */
export class RpcError extends Error {
  readonly code: number;
  readonly data: Hex | undefined;

  constructor({ code, message, data }: WireError) {
    super(message);
    this.name = 'RpcError';
    this.code = code;
    const payload = typeof data === 'object' ? data?.data : data;
    this.data = /0x[0-9a-f]*$/i.exec(payload ?? '')?.[0] as Hex | undefined;
  }
}

type WireError = { code: number; message: string; data?: string | { data?: string } };
type Reply = { id?: number | null; result?: unknown; error?: WireError };

interface Pending {
  body: { jsonrpc: '2.0'; id: number; method: string; params: unknown };
  resolve(result: never): void;
  reject(error: unknown): void;
}

/** Longer than Geth's 5 s limit on a call, and short enough that a dead node shows as stale within three polls. */
const TIMEOUT_MS = 12_000;
/** Batch sizes to try, in turn: Base's public endpoint takes 10, and dRPC's free one 3. */
const BATCH_CAPS = [50, 10, 3, 1];

/** A JSON-RPC client. Requests made in the same tick share one HTTP request, as far as the endpoint allows. */
export function createRpc(url: string): Rpc {
  let queue: Pending[] = [];
  let nextId = 1;
  let batchCap = Math.max(...BATCH_CAPS);

  function flush(): void {
    const waiting = queue;
    queue = [];
    dispatch(waiting);
  }

  function dispatch(requests: Pending[]): void {
    for (let start = 0; start < requests.length; start += batchCap) {
      const batch = requests.slice(start, start + batchCap);
      send(batch).catch((error) => {
        for (const request of batch) request.reject(error);
      });
    }
  }

  async function send(batch: Pending[]): Promise<void> {
    const bodies = batch.map((request) => request.body);
    const { status, replies } = await post(url, bodies.length === 1 ? bodies[0] : bodies);
    if (batch.length > 1 && refusesBatch(status, replies, batch.length)) {
      batchCap = Math.min(batchCap, BATCH_CAPS.find((cap) => cap < batch.length) ?? 1);
      return dispatch(batch);
    }
    const byId = new Map(replies.map((reply) => [reply.id, reply]));
    for (const request of batch) {
      const reply = byId.get(request.body.id) ?? replies.find((other) => other.error && other.id == null);
      const error = reply?.error && { ...reply.error, message: withoutUrl(reply.error.message, url) };
      if (error) request.reject(isBusy(status, error) ? unreachable(`is busy: ${error.message}`) : new RpcError(error));
      else if (reply?.result !== undefined) request.resolve(reply.result as never);
      else request.reject(unreachable(status === 200 ? 'left a request unanswered' : `answered HTTP ${status}`));
    }
  }

  return {
    request: ({ method, params = [] }) =>
      new Promise((resolve, reject) => {
        const body = { jsonrpc: '2.0', id: nextId++, method, params } as const;
        if (queue.push({ body, resolve, reject }) === 1) queueMicrotask(flush);
      }),
  };
}

/** Endpoints refuse a batch with one error in place of the list, or with an error about batches in every reply. */
function refusesBatch(status: number, replies: Reply[], size: number): boolean {
  if (status === 413 && replies.length < size) return true;
  const errors = replies.flatMap((reply) => reply.error ?? []);
  if (errors.length === 0 || errors.length < replies.length) return false;
  if (errors.some((error) => isBusy(status, error))) return false;
  return replies.length < size || errors.every((error) => /batch/i.test(error.message));
}

/** Callers answer a refusal with more and smaller requests, which would only prolong a rate limit or an outage. */
function isBusy(status: number, { code, message }: WireError): boolean {
  const words = /rate.?limit|too many requests|per second|request limit/i;
  // A contract can revert with the same words.
  return code !== 3 && !/revert/i.test(message) && (status === 429 || status > 501 || words.test(message));
}

async function post(url: string, body: unknown): Promise<{ status: number; replies: Reply[] }> {
  let response: Response;
  try {
    response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  } catch (error) {
    // The cause is dropped: it quotes the URL, which may hold a key.
    throw unreachable((error as Error).name === 'TimeoutError' ? 'did not answer in time' : 'could not be reached');
  }
  // Errors come with any status, so the body is read whatever the status is.
  const parsed: unknown = await response.json().catch(() => []);
  const replies = [parsed].flat().filter((reply): reply is Reply => typeof reply === 'object' && reply !== null);
  return { status: response.status, replies: replies.map(withErrorObject) };
}

/** Gateways in front of a node give `error` as a bare string. */
function withErrorObject(reply: Reply): Reply {
  if (!reply.error || typeof reply.error.message === 'string') return reply;
  return { ...reply, error: { code: reply.error.code ?? -32603, message: JSON.stringify(reply.error) } };
}

/** Providers echo a rejected key, and keys are the long parts of the URL. */
function withoutUrl(message: string, url: string): string {
  return (url.match(/[\w-]{16,}/g) ?? []).reduce((text, secret) => text.replaceAll(secret, '…'), message);
}

function unreachable(what: string): SanctumError {
  return new SanctumError('rpc_unreachable', `The RPC endpoint ${what.replace(/\.$/, '')}.`);
}
