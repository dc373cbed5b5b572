import type { Address, Hex } from 'viem';
import type { ChainState } from '../../evm/chain-state.ts';
import type { BaseState } from '../../evm/overlay.ts';
import type { Sighting } from '../../evm/watch.ts';
import { type Scan, scan } from '../bytecode.ts';
import type { Pointer } from '../contract.ts';
import type { Layer, Start, Step } from './layer.ts';
import { askLoupe, guessSelectors } from './listing.ts';
import { sourcesOf } from './pointers.ts';

/** Ways to try a selector on one layer. */
export interface Probe {
  state: ChainState;
  /** Runs at once, on what has been read so far or on an assumed state. */
  run(selector: Hex, state?: BaseState): Promise<Sighting>;
  /** Runs on the chain's real state. */
  settle(selectors: readonly Hex[]): Promise<Map<Hex, Sighting>>;
}

/** The largest diamonds have about 60 facets and 1,000 selectors. */
const MAX_FACETS = 128;
const MAX_SELECTORS = 3_000;

const INCOMPLETE =
  'This router does not list its functions. Those shown were found by trying selectors: there may be more, and a new one may go unnoticed.';

/**
 * The facets that a layer routes to by selector, from a table in storage or from its own code. Whatever suggests a
 * selector, it counts only once it has been seen to arrive. `fallback` is where unknown selectors go.
 */
export async function findFacets(
  start: Start,
  layer: Layer,
  shape: Scan,
  probe: Probe,
  hasTable: boolean,
  fallback: Address | undefined,
): Promise<Step | undefined> {
  const inCode = await routedInCode(shape, probe, fallback);
  if (!hasTable && inCode.length === 0) return undefined;
  const loupe = hasTable ? await askLoupe(start) : undefined;
  const tried = new Set<Hex>();
  const facets = new Map<Address, Layer & { selectors: Hex[] }>();
  const pointers: Pointer[] = loupe ? [loupe.pointer] : [];

  let waiting = [...inCode, ...start.hints, ...(loupe?.routes.keys() ?? (hasTable ? await guessSelectors(start) : []))];
  while (waiting.length > 0) {
    const selectors = [...new Set(waiting)].slice(0, MAX_SELECTORS - tried.size);
    for (const selector of selectors) tried.add(selector);
    const fresh: Layer[] = [];
    for (const [selector, sighting] of await probe.settle(selectors)) {
      const { target } = sighting;
      if (!target || target === fallback || BigInt(target) === 0n) continue;
      const sources = sourcesOf(start.address, sighting, target);
      if (loupe?.routes.get(selector) !== target) pointers.push(...sources);
      let facet = facets.get(target);
      if (!facet) {
        if (facets.size === MAX_FACETS) continue;
        const via = sources.find((pointer) => pointer.data)?.address;
        facet = {
          address: target,
          code: probe.state.code(target),
          selectors: [],
          hop: { kind: 'facet', from: layer.address, via },
        };
        facets.set(target, facet);
        fresh.push(facet);
        start.onFound(target);
      }
      facet.selectors.push(selector);
    }
    // A facet's other functions are probably routed too.
    waiting = fresh.flatMap((facet) => scan(facet.code).selectors).filter((selector) => !tried.has(selector));
  }

  if (!hasTable && facets.size === 0) return undefined;

  const listed = (selector: Hex): boolean => inCode.includes(selector) || loupe?.routes.has(selector) === true;
  const isListed = (loupe || !hasTable) && [...facets.values()].every((facet) => facet.selectors.every(listed));
  const isComplete = isListed && tried.size < MAX_SELECTORS && facets.size < MAX_FACETS;
  for (const facet of facets.values()) facet.selectors.sort();
  return {
    facets: [...facets.values()].sort((a, b) => (a.address < b.address ? -1 : 1)),
    pointers: [...new Map(pointers.map((pointer) => [JSON.stringify(pointer), pointer])).values()],
    passed: inCode.filter((selector) => [...facets.values()].some((facet) => facet.selectors.includes(selector))),
    notes: isComplete ? [] : [INCOMPLETE],
  };
}

/** The selectors in the layer's own dispatcher whose calldata is passed on whole. This costs no request. */
async function routedInCode({ selectors }: Scan, probe: Probe, fallback: Address | undefined): Promise<Hex[]> {
  const routed: Hex[] = [];
  for (const selector of selectors) {
    const { target } = await probe.run(selector);
    if (target && target !== fallback) routed.push(selector);
  }
  return routed;
}
