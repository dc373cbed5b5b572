import type { Address, Hex } from 'viem';
import type { Pin } from './pins.ts';

/** Where a contract's ABI and creation code come from. */
export type Origin = { name: string } & (
  | { kind: 'package'; pin: Pin; path: string; embedded?: EmbeddedCode }
  | { kind: 'solidity'; file: string; source: string }
  | { kind: 'viem'; constant: string; signatures: string[] }
);

/** Creation code that a package holds only inside a transaction of a chain snapshot. Offsets are in bytes. */
export interface EmbeddedCode {
  snapshot: string;
  transaction: string;
  start: number;
  length: number;
}

export interface Placement {
  address: Address;
  origin: Origin;
  args?: unknown[];
  /** The constructor's `msg.sender`. */
  from?: Address;
  /** For a proxy, the contract whose functions later steps may call through it. */
  implementation?: Address;
  verified?: boolean;
}

export interface Call {
  to: Address;
  functionName: string;
  args: unknown[];
  from?: Address;
  value?: bigint;
}

/** A recipe is plain data, so its hash is the cache key however the code that made it was bundled. */
export type Step =
  | ({ kind: 'place' } & Placement)
  | ({ kind: 'adopt' } & Placement)
  | ({ kind: 'call' } & Call)
  | { kind: 'setBalance'; address: Address; value: bigint }
  | { kind: 'setNonce'; address: Address; nonce: number }
  | { kind: 'clearSlot'; address: Address; slot: Hex }
  | { kind: 'wait'; seconds: number };

export interface Recipe {
  /** Shown as progress. */
  title: string;
  steps: Step[];
}

export function packaged(pin: Pin, path: string): Origin {
  return { kind: 'package', name: path.replace(/^.*\/|\.\w+$/g, ''), pin, path };
}

/** An artifact in Hardhat's layout, from the path of its source without `.sol`. */
export function hardhat(pin: Pin, source: string): Origin {
  return packaged(pin, `artifacts/${source}.sol/${source.replace(/^.*\//, '')}.json`);
}

/** A contract of our own. Contracts that share a source name the same file. */
export function solidity(name: string, source: string, file = `${name}.sol`): Origin {
  return {
    kind: 'solidity',
    name,
    file,
    source: `// SPDX-License-Identifier: MIT\npragma solidity 0.8.28;\n${source}`,
  };
}

/** Runs a constructor at a chosen address. Libraries that it links must have been placed already. */
export function place(address: Address, origin: Origin, args: unknown[] = [], options: Partial<Placement> = {}): Step {
  return { kind: 'place', address, origin, args, ...options };
}

/** Records the ABI of a contract that another one created, and fails the build if it is not at this address. */
export function adopt(address: Address, origin: Origin, implementation?: Address): Step {
  return { kind: 'adopt', address, origin, implementation };
}

/** Sends a transaction, by default from the deployer. */
export function call(to: Address, functionName: string, args: unknown[] = [], options: Partial<Call> = {}): Step {
  return { kind: 'call', to, functionName, args, ...options };
}
