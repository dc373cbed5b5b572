import { type Address, bytesToHex, type Hex, hexToBytes, keccak256, numberToHex } from 'viem';
import { SanctumError } from '../base/error.ts';
import type { Rpc } from '../chain/rpc.ts';
import { readCode } from './node-state.ts';
import { readSlots, readSlotsAtOnce } from './read-slots.ts';

export interface ChainAccount {
  code: Uint8Array;
  codeHash: Uint8Array;
  balance: bigint;
  nonce: bigint;
}

/** Accounts, each with some of its slots. Addresses are in lower case and slots 32 bytes long. */
export type Keys = Map<Address, Set<Hex>>;

export interface ChainStateOptions {
  /** A block number in hex, or `latest`. */
  block: string;
  /** Leaves balances and nonces at zero, which saves two requests an account. */
  codeOnly?: boolean;
  /** Leaves nonces at zero. They only decide where new contracts go. */
  withoutNonces?: boolean;
  /** Read with every new account on the chance that they are needed, where that takes a single request. */
  likelySlots?: readonly Hex[];
  /** Each round is one read that depends on the last. */
  maxRounds: number;
  /** The most keys that one round asks for. */
  maxMisses?: number;
}

/** Precompiles and system contracts live below this, and some nodes refuse to override them. */
const FIRST_ORDINARY_ADDRESS = 0x10000n;
/** Bounds what code that reads without end can make one round ask of the node. */
const MAX_MISSES_PER_ROUND = 2_000;

export function addKey(keys: Keys, address: Address, slot?: Hex): void {
  const slots = keys.get(address) ?? new Set();
  keys.set(address, slot ? slots.add(slot) : slots);
}

/**
 * What has been read of a chain. A read never waits: it misses, the run goes on with a zero, and `settle` fetches all
 * the misses together and runs again. That takes far fewer round trips than fetching each value as it is needed.
 */
export class ChainState {
  /** What the latest run read. */
  used: Keys = new Map();
  private missed: Keys = new Map();
  private missCount = 0;
  private hasMissed = false;
  private readonly missedBlocks = new Set<bigint>();
  private readonly accounts = new Map<Address, ChainAccount>();
  private readonly slots = new Map<string, Hex>();
  private readonly blockHashes = new Map<bigint, Hex>();
  private readonly rpc: Rpc;
  private readonly options: ChainStateOptions;

  constructor(rpc: Rpc, options: ChainStateOptions) {
    this.rpc = rpc;
    this.options = options;
  }

  account(address: Address): ChainAccount | undefined {
    return this.noteRead(this.accounts.get(address), address);
  }

  /** The code of an account that a settled run has called. */
  code(address: Address): Hex {
    return bytesToHex(this.accounts.get(address)?.code ?? new Uint8Array());
  }

  slot(address: Address, slot: Hex): Hex | undefined {
    return this.noteRead(this.slots.get(address + slot), address, slot);
  }

  blockHash(number: bigint): Hex | undefined {
    if (!this.blockHashes.has(number)) {
      this.hasMissed = true;
      this.missedBlocks.add(number);
    }
    return this.blockHashes.get(number);
  }

  setAccount(address: Address, code: Hex, balance = 0n, nonce = 0n): void {
    this.accounts.set(address, { code: hexToBytes(code), codeHash: keccak256(code, 'bytes'), balance, nonce });
  }

  setSlot(address: Address, slot: Hex, value: Hex): void {
    this.slots.set(address + slot, value);
  }

  /** The result of the first run that missed nothing. */
  async settle<Result>(run: () => Promise<Result>): Promise<Result> {
    for (let round = 0; round < this.options.maxRounds; round++) {
      this.used = new Map();
      const attempt = await this.attempt(run);
      if (attempt) return attempt.result;
      await this.fetchMissed();
    }
    throw new SanctumError('too_much_state', 'The call reads too much of the chain to be run locally.');
  }

  /** One run, whose result is withheld if it missed something. Misses add up until `fetchMissed`. */
  async attempt<Result>(run: () => Promise<Result>): Promise<{ result: Result } | undefined> {
    this.hasMissed = false;
    const result = await run();
    return this.hasMissed ? undefined : { result };
  }

  async fetchMissed(): Promise<void> {
    const [keys, blocks] = [this.missed, [...this.missedBlocks]];
    this.missed = new Map();
    this.missCount = 0;
    this.missedBlocks.clear();
    await Promise.all([this.fetch(keys), ...blocks.map((number) => this.fetchHash(number))]);
  }

  /** Reads whichever of the keys are new, in one round trip. */
  async fetch(keys: Keys): Promise<void> {
    await Promise.all(
      [...keys].flatMap(([address, slots]) => [this.fetchSlots(address, slots), this.fetchAccount(address)]),
    );
  }

  private noteRead<Value>(value: Value | undefined, address: Address, slot?: Hex): Value | undefined {
    addKey(this.used, address, slot);
    if (value !== undefined) return value;
    this.hasMissed = true;
    const { maxMisses = MAX_MISSES_PER_ROUND } = this.options;
    const isNew = slot ? !this.missed.get(address)?.has(slot) : !this.missed.has(address);
    if (isNew && this.missCount++ < maxMisses) addKey(this.missed, address, slot);
    return undefined;
  }

  private async fetchAccount(address: Address): Promise<void> {
    if (this.accounts.has(address)) return;
    const { block, codeOnly, withoutNonces } = this.options;
    const quantity = async (method: string): Promise<bigint> =>
      codeOnly ? 0n : BigInt(await this.rpc.request<Hex>({ method, params: [address, block] }));
    const [code, balance, nonce] = await Promise.all([
      readCode(this.rpc, address, block),
      quantity('eth_getBalance'),
      withoutNonces ? 0n : quantity('eth_getTransactionCount'),
    ]);
    this.setAccount(address, code, balance, nonce);
  }

  private async fetchSlots(address: Address, wanted: Set<Hex>): Promise<void> {
    const { block, likelySlots = [] } = this.options;
    const needed = [...wanted].filter((slot) => !this.slots.has(address + slot));
    const mayGuess = likelySlots.length > 0 && !this.accounts.has(address) && BigInt(address) >= FIRST_ORDINARY_ADDRESS;
    const slots = [...needed, ...(mayGuess ? likelySlots : [])];
    const withGuesses = mayGuess ? await readSlotsAtOnce(this.rpc, address, slots, block) : undefined;
    const words = withGuesses ?? (await readSlots(this.rpc, address, needed, block));
    for (const [index, word] of words.entries()) this.setSlot(address, slots[index] as Hex, word);
  }

  private async fetchHash(number: bigint): Promise<void> {
    const params = [numberToHex(number), false];
    const header = await this.rpc.request<{ hash: Hex } | null>({ method: 'eth_getBlockByNumber', params });
    this.blockHashes.set(number, header?.hash ?? '0x00');
  }
}
