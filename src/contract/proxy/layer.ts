import type { Address, Hex } from 'viem';
import type { Connection } from '../../chain/connection.ts';
import type { Hop, Pointer } from '../contract.ts';

/** What the first round trip told of the address that is called. Every layer uses its storage. */
export interface Start {
  connection: Connection;
  address: Address;
  code: Hex;
  slots: Map<Hex, Hex>;
  /** Selectors that a router may know. */
  hints: readonly Hex[];
  /** Told of code as soon as its address is known, so that its look-up shares the round trip. */
  onFound(address: Address): void;
}

/** One piece of code that runs on the contract's storage. */
export interface Layer {
  address: Address;
  code: Hex;
  /** How calls get here. The contract's own code has none. */
  hop?: Pick<Hop, 'kind' | 'from' | 'via'>;
  /** For a facet, the only selectors that reach it. */
  selectors?: Hex[];
  /** Set when the layer passes calls on: those of its own selectors that it passes on too, unless its admin calls. */
  passed?: Hex[];
}

/** What one layer does with the calls that it gets. */
export interface Step {
  /** Where a call goes that neither the layer nor a facet claims. */
  next?: Layer;
  facets?: Layer[];
  /** As in `Layer`. */
  passed?: Hex[];
  pointers: Pointer[];
  notes?: string[];
}

/** Calls are tried from an address that is nobody's admin, with a selector that is nobody's function. */
export const STRANGER: Address = '0x5a9c7e1d3b8f42a6c0d4e7f1a2b3c4d5e6f70819';
export const UNKNOWN_SELECTOR: Hex = '0xf3c9a71d';

/** Zeros decode as any arguments. The last word is no argument, so it is there only if the calldata is passed on whole. */
export function probeData(selector: Hex): Hex {
  return `${selector}${'1'.padStart(64 * 16, '0')}`;
}
