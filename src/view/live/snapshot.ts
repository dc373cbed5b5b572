import type { Address } from 'viem';
import { inputsOf } from '../../abi/signature.ts';
import type { Block } from '../../chain/calls.ts';
import type { Connection } from '../../chain/connection.ts';
import { type Answer, ask, nativeBalance, type Query } from '../../chain/query.ts';
import { ACCOUNT, type Read, type ViewSchema } from '../../schema/schema.ts';

/** Every answer that a view needs, all from one block. */
export interface Snapshot {
  block: Block;
  account: Address | undefined;
  answers: Record<string, Answer>;
  /** When it arrived, in milliseconds on this machine's clock. */
  receivedAt: number;
}

export interface SnapshotOptions {
  account?: Address;
  blockNumber?: bigint;
  /** The ids of the reads to make, when not all are wanted. */
  only?: readonly string[];
}

/** The id of the account's balance in the native currency, which every snapshot holds. */
export const NATIVE_BALANCE = '@balance';
export const NO_ACCOUNT = 'No account is connected or watched.';

export async function readSnapshot(
  connection: Connection,
  schema: ViewSchema,
  options: SnapshotOptions,
): Promise<Snapshot> {
  const { account, blockNumber, only } = options;
  const { queries, unasked } = queriesOf(schema, account, only);
  if (account && !only) queries.set(NATIVE_BALANCE, nativeBalance(account));
  const { block, answers } = await ask(connection, [...queries.values()], blockNumber);
  const answered = [...queries.keys()].map((id, index) => [id, answers[index]]);
  return { block, account, answers: { ...unasked, ...Object.fromEntries(answered) }, receivedAt: Date.now() };
}

/** The schema's reads as queries, and apart from them those that cannot be asked, with the reason. */
export function queriesOf(
  schema: ViewSchema,
  account: Address | undefined,
  ids: readonly string[] = Object.keys(schema.reads),
): { queries: Map<string, Query>; unasked: Record<string, Answer> } {
  const queries = new Map<string, Query>();
  const unasked: Record<string, Answer> = {};
  for (const id of ids) {
    const read = schema.reads[id];
    const to = read?.to ?? schema.contract?.address;
    if (!read || !to) continue;
    if (!account && needsAccount(read)) unasked[id] = { ok: false, reason: NO_ACCOUNT };
    else queries.set(id, { ...read, to, args: argumentsOf(read, account), from: read.caller ? account : undefined });
  }
  return { queries, unasked };
}

function needsAccount(read: Read): boolean {
  return read.caller === 'required' || read.args?.includes(ACCOUNT) === true;
}

function argumentsOf({ fn, args = [] }: Read, account: Address | undefined): unknown[] {
  if (args.length === 0) return [];
  const types = inputsOf(fn);
  return args.map((text, index) =>
    text === ACCOUNT ? account : /^u?int/.test(types[index]?.type ?? '') ? BigInt(text) : text,
  );
}
