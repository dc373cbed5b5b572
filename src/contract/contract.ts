import type { Abi, Address, Hex } from 'viem';

/** `bytecode` means recovered from the code: see `guesses`. */
export type AbiSource = 'sourcify' | 'etherscan' | 'pasted' | 'link' | 'bytecode';

/** One piece of code that calls to the contract pass into. */
export interface Hop {
  /** How the step is made, for people: "EIP-1967", "beacon", "clone", "facet". */
  kind: string;
  from: Address;
  to: Address;
  /** The beacon or registry that names `to`. */
  via?: Address;
  /** The verified name of the code at `to`. */
  name?: string;
  abiSource: AbiSource;
  /** keccak256 of the code at `to`. */
  codeHash: Hex;
}

/** A read that decides where calls go: a storage slot, a call, or, with neither, the code at `address`. */
export interface Pointer {
  address: Address;
  slot?: Hex;
  data?: Hex;
  /** The byte of the answer at which `value` starts. Without it, `value` is the hash of the whole answer. */
  at?: number;
  value: Hex;
}

/** Who can change the code. `address` is missing when it is unknown, and when nobody can. */
export interface Upgrader {
  description: string;
  address?: Address;
}

/** What is known of the code at an address. It is plain JSON, and holds no state: two clones differ only in address. */
export interface Contract {
  chainId: number;
  address: Address;
  /** The verified name of the code that does the work. */
  name?: string;
  abi: Abi;
  abiSource: AbiSource;
  /** By selector, how a recovered function got its name. Verified functions are not listed. */
  guesses: Record<Hex, 'standard' | 'database' | 'unnamed'>;
  /** keccak256 of the code at the address itself. */
  codeHash: Hex;
  /** Changes when any code in the chain does. */
  fingerprint: Hex;
  /** Empty for a contract that is no proxy. */
  hops: Hop[];
  /** What `hops` was read from. Empty when the code cannot change. */
  pointers: Pointer[];
  /** An ordinary account that runs another address's code (EIP-7702). */
  isDelegatedAccount: boolean;
  /** What a person should know about gaps: a service that was down, a list of facets that may be incomplete. */
  notes: string[];
  /** A service was down or slow, so asking again may give a better ABI. Not worth caching. */
  isProvisional: boolean;
}

/** Where ABIs and names are looked up. A service that is left out is not contacted. */
export interface Services {
  /** Up to `/v2/contract/…`. */
  sourcify?: string;
  /** Up to `/signature-database/v1/lookup`. */
  signatures?: string;
  etherscan?: { url: string; key: string };
}
