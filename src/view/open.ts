import type { Abi, Address, Hex } from 'viem';
import { type Connection, checkChain } from '../chain/connection.ts';
import type { Contract, Services } from '../contract/contract.ts';
import { resolveContract } from '../contract/resolve.ts';
import type { ViewSchema } from '../schema/schema.ts';
import { classify } from './generate/classify.ts';
import { type Facts, readFacts } from './generate/facts.ts';
import { loadGeneral, loadRecipe } from './generate/load.ts';
import { settle } from './generate/settle.ts';
import { isProvenPool, subjectOf } from './generate/subject.ts';
import type { Snapshot } from './live/snapshot.ts';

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
  /** `amend` will replace the ABI, so none is recovered from bytecode. */
  hasAbi?: boolean;
  /** May change what was resolved: this is where a pasted ABI comes in. */
  amend?(contract: Contract): Promise<Contract>;
  /** A slow service has answered after all, so opening again would give a better view. */
  onBetter?(contract: Contract): void;
}

/** An address becomes a schema with its first values. A verified contract takes two or three round trips. */
export async function openView(connection: Connection, address: Address, options: OpenOptions): Promise<OpenedView> {
  const { amend } = options;
  const onRightChain = checkChain(connection);
  const resolving = Promise.all([
    resolveContract(connection, address, options),
    readFacts(connection, address).then((facts) => {
      // A head start while the ABI is still being found. Should it fail, so will the load that is waited for.
      if (!isProvenPool(classify([], facts, { chainId: connection.chain.id, address }))) loadGeneral().catch(() => {});
      return facts;
    }),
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
  const facts = known ?? (await readFacts(connection, contract.address));
  const subject = subjectOf({ contract }, facts);
  const recipe = await loadRecipe(subject);
  const settled = await settle(connection, contract, { subject, recipe, facts, account });
  return { contract, ...settled };
}

/** What the user pastes is taken as meant. What a link brings never outranks a verified ABI. */
export function withAbi(contract: Contract, { abi, name, source }: SuppliedAbi): Contract {
  if (source === 'link' && contract.abiSource !== 'bytecode') return contract;
  return { ...contract, abi, name: name ?? contract.name, abiSource: source, guesses: {} };
}
