// What the page and the probe's worker say to each other.
import type { Hex } from 'viem';
import { messageOf, SanctumError } from '../../base/error.ts';
import type { Chain } from '../../chain/chains.ts';
import { RpcError } from '../../chain/rpc.ts';
import type { Contract } from '../../contract/contract.ts';
import type { ViewSchema } from '../../schema/schema.ts';
import type { Findings } from './findings.ts';

export interface Request {
  id: number;
  method: string;
  params?: unknown;
}

/** An error loses its class and code on the way between threads. A number is the node's code. */
export interface Failure {
  code: number | string;
  message: string;
  data?: Hex;
}

export type ToWorker =
  | { type: 'start'; chain: Chain; contract: Contract; schema: ViewSchema; only?: readonly Hex[] }
  | { type: 'replies'; replies: { id: number; result?: unknown; failure?: Failure }[] };

export type ToPage =
  | { type: 'requests'; requests: Request[] }
  | { type: 'done'; findings: Findings }
  | { type: 'failed'; failure: Failure };

export function failureOf(error: unknown): Failure {
  if (error instanceof RpcError) return { code: error.code, message: error.message, data: error.data };
  return { code: error instanceof SanctumError ? error.code : 'probe_failed', message: messageOf(error) };
}

export function errorOf({ code, message, data }: Failure): Error {
  return typeof code === 'number' ? new RpcError({ code, message, data }) : new SanctumError(code, message);
}
