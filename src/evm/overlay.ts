import { SimpleStateManager } from '@ethereumjs/statemanager';
import { Account, bytesToBigInt, type Address as EvmAddress, unpadBytes } from '@ethereumjs/util';
import { type Address, bytesToHex, type Hex, hexToBytes } from 'viem';
import type { ChainAccount } from './chain-state.ts';

/** The state beneath an overlay. Undefined counts as empty. */
export interface BaseState {
  account(address: Address): ChainAccount | undefined;
  slot(address: Address, slot: Hex): Hex | undefined;
}

/**
 * Local writes over a chain's state. Only writes enter the checkpointed maps, so a revert drops exactly them.
 * The library's RPCStateManager is not used, because it keeps the storage of reverted calls.
 */
export class Overlay extends SimpleStateManager {
  private base: BaseState;

  constructor(base: BaseState) {
    super();
    this.base = base;
  }

  /** Forgets every write. */
  reset(base: BaseState = this.base): void {
    this.base = base;
    this.accountStack = [new Map()];
    this.codeStack = [new Map()];
    this.storageStack = [new Map()];
    this.originalStorageCache.clear();
  }

  /** The storage that has been written. */
  writes(): { address: Address; slot: Hex; value: bigint }[] {
    return [...this.topStorageStack()].map(([key, value]) => {
      const [address, slot] = key.split('_') as [Address, Hex];
      return { address, slot, value: bytesToBigInt(value) };
    });
  }

  /** Always a copy, since the EVM changes the accounts that it is given. */
  override async getAccount(address: EvmAddress): Promise<Account> {
    const key = address.toString();
    const written = this.topAccountStack();
    const account = written.has(key) ? written.get(key) : this.base.account(key);
    return new Account(account?.nonce, account?.balance, undefined, account?.codeHash);
  }

  override async deleteAccount(address: EvmAddress): Promise<void> {
    await super.deleteAccount(address);
    await this.clearStorage(address);
    this.topCodeStack().set(address.toString(), new Uint8Array());
  }

  override async getCode(address: EvmAddress): Promise<Uint8Array> {
    const key = address.toString();
    return this.topCodeStack().get(key) ?? this.base.account(key)?.code ?? new Uint8Array();
  }

  override async getStorage(address: EvmAddress, key: Uint8Array): Promise<Uint8Array> {
    const slot = bytesToHex(key);
    const written = this.topStorageStack().get(`${address.toString()}_${slot}`);
    // The EVM prices a write by comparing values without their leading zeros.
    return unpadBytes(written ?? hexToBytes(this.base.slot(address.toString(), slot) ?? '0x'));
  }
}
