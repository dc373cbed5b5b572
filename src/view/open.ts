import type { Abi, Address, Hex } from 'viem';
import { type Connection, checkChain } from '../chain/connection.ts';
import { describeToken, listedTokens, readTokens } from '../chain/tokens.ts';
import type { Contract, Services } from '../contract/contract.ts';
import { resolveContract } from '../contract/resolve.ts';
import type { ViewSchema } from '../schema/schema.ts';
import { type Facts, readFacts, readLists } from './generate/facts.ts';
import { generateSchema } from './generate/generate.ts';
import { readSnapshot, type Snapshot } from './live/snapshot.ts';

export interface View {
  contract: Contract;
  schema: ViewSchema;
}

export interface OpenedView extends View {
  snapshot: Snapshot;
}

export interface SuppliedAbi {
  abi: Abi;
  name?: string;
  source: 'pasted' | 'link';
}

export interface OpenOptions {
  services: Services;
  account?: Address;
  /** Selectors to try on a router that cannot list its functions. */
  hints?: readonly Hex[];
  /** May change what was resolved: this is where a pasted ABI comes in. */
  amend?(contract: Contract): Promise<Contract>;
  /** A slow service has answered after all, so opening again would give a better view. */
  onBetter?(contract: Contract): void;
}

/** An address becomes a schema with its first values. A verified contract takes two round trips. */
export async function openView(connection: Connection, address: Address, options: OpenOptions): Promise<OpenedView> {
  const { services, hints, onBetter, amend } = options;
  const onRightChain = checkChain(connection);
  const resolving = Promise.all([
    resolveContract(connection, address, { services, hints, onBetter }),
    readFacts(connection, address),
  ]);
  // A node on another chain explains every other failure, so it is reported first.
  const [[resolved, facts]] = await Promise.all([
    resolving.catch((error) => onRightChain.then(() => Promise.reject(error))),
    onRightChain,
  ]);
  return viewOf(connection, (await amend?.(resolved)) ?? resolved, options.account, facts);
}

export async function viewOf(
  connection: Connection,
  contract: Contract,
  account?: Address,
  known?: Facts,
): Promise<OpenedView> {
  const { chainId, address } = contract;
  const [said, lists] = await Promise.all([
    known ?? readFacts(connection, address),
    readLists(connection, address, contract.abi),
  ]);
  const facts = { ...said, lists };
  const own = describeToken(chainId, address, facts.symbol, facts.decimals);
  const tokens = [...listedTokens(chainId), ...(own ? [own] : [])];
  const first = generateSchema({ contract, facts, tokens });
  // Decimals change how values are shown, and seldom which are read, so both are asked for at once.
  const [learned, snapshot] = await Promise.all([
    readTokens(connection, first.unread),
    readSnapshot(connection, first.schema, { account }),
  ]);
  if (learned.length === 0) return { contract, schema: first.schema, snapshot };
  const { schema } = generateSchema({ contract, facts, tokens: [...tokens, ...learned] });
  const isComplete = Object.keys(schema.reads).every((id) => id in snapshot.answers);
  return { contract, schema, snapshot: isComplete ? snapshot : await readSnapshot(connection, schema, { account }) };
}

/** What the user pastes is taken as meant. What a link brings never outranks a verified ABI. */
export function withAbi(contract: Contract, { abi, name, source }: SuppliedAbi): Contract {
  if (source === 'link' && contract.abiSource !== 'bytecode') return contract;
  return { ...contract, abi, name: name ?? contract.name, abiSource: source, guesses: {} };
}
