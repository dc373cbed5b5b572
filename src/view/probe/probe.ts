// Runs a contract's writes in the local EVM, to learn what their amounts count and what they do to the caller.
import { type Address, bytesToHex, type Hex } from 'viem';
import type { Connection } from '../../chain/connection.ts';
import type { Contract } from '../../contract/contract.ts';
import { readLatestHeader } from '../../evm/block.ts';
import { Lab, type Limits } from '../../evm/trace/lab.ts';
import type { ActionForm, ViewSchema } from '../../schema/schema.ts';
import type { Findings } from './findings.ts';
import { intentOf } from './intent.ts';
import { type Call, callOf } from './search/call.ts';
import { confirmed } from './search/confirm.ts';
import { examine } from './search/examine.ts';
import { likelyTokens } from './search/tokens.ts';

export interface ProbeOptions {
  signal?: AbortSignal;
  /** Probes these functions alone, admin ones included. */
  only?: readonly Hex[];
  /** What has been found by then is returned. */
  timeLimitMs?: number;
}

const TIME_LIMIT_MS = 8_000;
const MAX_FUNCTIONS = 32;
const LIMITS: Omit<Limits, 'deadline'> = { runs: 1_500, rounds: 40, requests: 300 };

/** It rejects when the node fails or `signal` aborts. Reaching a limit only makes the findings incomplete. */
export async function probeContract(
  connection: Connection,
  contract: Contract,
  schema: ViewSchema,
  { signal, only, timeLimitMs = TIME_LIMIT_MS }: ProbeOptions = {},
): Promise<Findings> {
  signal?.throwIfAborted();
  const deadline = Date.now() + timeLimitMs;
  const forms = schema.action_forms.filter((form) =>
    only ? only.includes(form.selector) : form.prominence !== 'admin',
  );
  const wanted = forms.flatMap((form) => callOf(form) ?? []).sort((a, b) => costOf(a) - costOf(b));
  const calls = wanted.slice(0, MAX_FUNCTIONS);
  if (calls.length === 0) return { version: 1, functions: [], isComplete: true };

  const lower = (address: Address): Address => address.toLowerCase() as Address;
  // New each time, so that code cannot recognise the probe by its address.
  const cast = { contract: lower(contract.address), account: randomAddress(), decoy: randomAddress() };
  const { rpc, chain } = connection;
  const takesAddress = calls.some(({ leaves }) => leaves.some((leaf) => leaf.kind === 'address'));
  const [lab, tokens] = await Promise.all([
    readLatestHeader(rpc).then(async (header) => {
      const opened = new Lab({ rpc, chainId: chain.id, header, cast, limits: { ...LIMITS, deadline }, signal });
      await opened.load([cast.contract, ...contract.hops.slice(0, 3).map((hop) => lower(hop.to))]);
      return opened;
    }),
    takesAddress ? likelyTokens(connection, contract) : [],
  ]);
  const setting = { chainId: chain.id, account: cast.account, tokens, now: lab.now };
  const found = await Promise.all(calls.map((call, rank) => examine(lab, call, setting, rank)));
  const functions = await confirmed(connection, found);
  signal?.throwIfAborted();
  return {
    version: 1,
    functions,
    isComplete: wanted.length === calls.length && found.every(({ outcome }) => outcome !== 'cut'),
  };
}

/** Prominent functions and telling names first. Without names, those with an amount and few other values. */
function costOf({ form, leaves }: Call): number {
  const hasAmount = leaves.some((leaf) => leaf.canBeAmount);
  return nameCostOf(form) * 100 + (hasAmount || leaves.length === 0 ? 0 : 6) + leaves.length;
}

function nameCostOf(form: ActionForm): number {
  const intent = intentOf(form);
  if (intent === 'approval') return 4;
  if (form.prominence === 'primary') return 0;
  return intent === 'deposit' ? 1 : intent ? 2 : 3;
}

function randomAddress(): Address {
  // The first bit is set, so that it never looks like a small number.
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  return bytesToHex(bytes.with(0, (bytes[0] ?? 0) | 0x80));
}
