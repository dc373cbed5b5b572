import { type Abi, type AbiFunction, concat, getAddress, type Hex, keccak256 } from 'viem';
import { selectorOf, signatureOf } from '../abi/signature.ts';
import type { AbiSource, Contract } from './contract.ts';
import type { Layer } from './proxy/layer.ts';
import type { Route } from './proxy/route.ts';

/** A layer with its ABI. */
export interface Part extends Layer {
  abi: Abi;
  source: AbiSource;
  name?: string;
  guesses?: Contract['guesses'];
}

/** A proxy has a handful of functions. Code with more that also passes calls on is a contract with an extension. */
const MAX_PROXY_FUNCTIONS = 16;

/** Joins the parts into the ABI that a caller of the address meets. */
export function assemble(chainId: number, route: Route, parts: Part[], serviceNotes: string[]): Contract {
  const [own] = route.layers;
  const workers = workersOf(parts);
  const [main] = workers;
  const functions = new Map<Hex, { fn: AbiFunction; part: Part }>();
  const others = new Map<string, Abi[number]>();
  // From the last part to the first, so that the implementation's functions lead the list and a proxy's replace them.
  for (const part of parts.toReversed()) {
    for (const item of part.abi) {
      if (item.type !== 'function') {
        // A proxy's fallback is only the way in, and its constructor says nothing of the contract.
        const key = 'name' in item ? item.type + signatureOf(item) : part === main && !part.passed && item.type;
        if (key && !others.has(key)) others.set(key, item);
        continue;
      }
      const selector = selectorOf(signatureOf(item));
      const rival = functions.get(selector);
      if (part.selectors && !part.selectors.includes(selector)) continue;
      // Only the admin reaches these. Its writes are kept; its getters would fail or mislead for everyone else.
      const isGetter = !item.inputs.length && (item.outputs.length || part.guesses);
      if (part.passed?.includes(selector) && (rival || isGetter)) continue;
      if (rival && part.guesses?.[selector] && !rival.part.guesses?.[selector] && isSame(item, rival.fn)) continue;
      functions.set(selector, { fn: item, part });
    }
  }
  const guesses: Contract['guesses'] = {};
  for (const [selector, { part }] of functions) {
    const guess = part.guesses?.[selector];
    if (guess) guesses[selector] = guess;
  }
  const isRecovered = !main || workers.some((part) => part.source === 'bytecode');
  const notes = isRecovered || Object.keys(guesses).length ? serviceNotes : [];
  return {
    chainId,
    address: getAddress(own.address),
    name: (main?.selectors ? parts.find((part) => part.address === main.hop?.from) : main)?.name,
    abi: [...[...functions.values()].map(({ fn }) => fn), ...others.values()],
    abiSource: isRecovered ? 'bytecode' : main.source,
    guesses,
    codeHash: keccak256(own.code),
    fingerprint: keccak256(concat(parts.flatMap((part) => [keccak256(part.code), ...(part.selectors ?? [])]))),
    hops: parts.flatMap(({ hop, address, name, source, code }) =>
      hop
        ? {
            kind: hop.kind,
            from: getAddress(hop.from),
            to: getAddress(address),
            via: hop.via && getAddress(hop.via),
            name,
            abiSource: source,
            codeHash: keccak256(code),
          }
        : [],
    ),
    pointers: route.pointers,
    isDelegatedAccount: own.code.startsWith('0xef0100'),
    notes: [...route.notes, ...notes],
    isProvisional: notes.length > 0,
  };
}

/** The parts that do the work, the chief one first. */
function workersOf(parts: Part[]): Part[] {
  const size = (part: Part): number => part.abi.filter((item) => item.type === 'function').length;
  const ends = parts.filter((part) => !part.passed);
  const least = Math.max(MAX_PROXY_FUNCTIONS, ...ends.map(size));
  const workers = [...parts.filter((part) => size(part) > least), ...ends];
  return workers.length ? workers : parts.slice(-1);
}

/** Whether a recovered function may be the verified one with the same selector, and not a clash. */
function isSame(recovered: AbiFunction, verified: AbiFunction): boolean {
  return recovered.name === verified.name || recovered.name.startsWith('0x');
}
