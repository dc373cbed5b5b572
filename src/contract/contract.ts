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
  upgrader?: Upgrader;
  /** An ordinary account that runs another address's code (EIP-7702). */
  isDelegatedAccount: boolean;
  /** What a person should know about gaps: a service that was down, a list of facets that may be incomplete. */
  notes: string[];
}

/** Where ABIs and names are looked up. A service that is left out is not contacted. */
export interface Services {
  /** Up to `/v2/contract/…`. */
  sourcify?: string;
  /** Up to `/signature-database/v1/lookup`. */
  signatures?: string;
  etherscan?: { url: string; key: string };
}
