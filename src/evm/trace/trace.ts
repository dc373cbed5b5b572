// What a traced call did. Addresses are in lower case.
import type { Address, Hex } from 'viem';

export interface Experiment {
  data: Hex;
  /** Entries of the account's own, as `Trace.lastEntry` names them, that read as a large holding. */
  granted?: readonly string[];
  /** The contract seems to hold more of every token than it does, which moves a share price off one. */
  isEnriched?: boolean;
}

export interface Move {
  token: Address;
  from: Address;
  to: Address;
  amount: bigint;
  /** `pull` is a `transferFrom`, and `log` a Transfer event of code that really ran. */
  how: 'pull' | 'permit2' | 'send' | 'mint' | 'burn' | 'log';
  /** Who asked the token. */
  by?: Address;
}

/** A mapping's entry that grew. */
export interface Credit {
  /** The addresses among its keys. */
  keys: Address[];
  amount: bigint;
}

export interface Trace {
  ok: boolean;
  gasUsed: bigint;
  /** For a call that failed, the moves that it tried. */
  moves: Move[];
  credits: Credit[];
  /** Allowances over the account's tokens that were announced. */
  approvals: { token: Address; spender: Address }[];
  /** Everything that was called. */
  called: Set<Address>;
  /** Who was sent native currency. */
  paid: Set<Address>;
  /** Those who received a pull from the account and have no code. */
  plainAccounts: Set<Address>;
  /** The last storage entry keyed by the account that was read and was empty: often the balance that fell short. */
  lastEntry?: string;
}

/** The addresses of an experiment. The account and the decoy must never have been used on the chain. */
export interface Cast {
  contract: Address;
  account: Address;
  /** Passes for a token, and accepts any other call. */
  decoy: Address;
}

/** What every token says of the account. They are odd figures, so that taking either can be recognised. */
export const BALANCE = 7_654_321_987_654_321_987_654_321n;
export const ALLOWANCE = 8_765_432_198_765_432_198_765_432n;
