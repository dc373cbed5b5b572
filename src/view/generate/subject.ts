import type { Abi, AbiFunction } from 'viem';
import { selectorOf, signatureOf } from '../../abi/signature.ts';
import type { Contract } from '../../contract/contract.ts';
import { type Classification, classify } from './classify.ts';
import type { Facts } from './facts.ts';

/** An ABI is enough. A deployed contract adds titles, units and provenance. */
export type Source = { contract: Contract } | { abi: Abi; name?: string };

/** What a view is of. Unlike facts, this does not change while the view is being opened. */
export interface Subject extends Classification {
  abi: Abi;
  name?: string;
  contract?: Contract;
  functions: ReadonlyMap<string, AbiFunction>;
  /** Also finds a function that was recovered from bytecode without its name. */
  find(signature: string): AbiFunction | undefined;
}

export function subjectOf(source: Source, facts: Facts): Subject {
  const contract = 'contract' in source ? source.contract : undefined;
  const { abi, name } = 'contract' in source ? source.contract : source;
  const functions = new Map<string, AbiFunction>();
  const unnamed = new Map<string, AbiFunction>();
  for (const item of abi) {
    if (item.type !== 'function') continue;
    functions.set(signatureOf(item), item);
    if (item.name.startsWith('0x')) unnamed.set(item.name, item);
  }
  const find = (signature: string): AbiFunction | undefined =>
    functions.get(signature) ?? (unnamed.size > 0 ? unnamed.get(selectorOf(signature)) : undefined);
  return { abi, name, contract, functions, find, ...classify([...functions.keys()], facts, contract) };
}

/** Such a pool needs neither the kind classifier nor the rules for unknown values, so it does not wait for them. */
export function isProvenPool({ family, by }: Classification): boolean {
  return by !== 'selectors' && family.startsWith('Uniswap');
}
