import { type Address, bytesToHex, type Hex, keccak256 } from 'viem';

/** A word that is an address, and not a small number. */
const ADDRESS_WORD = /^0{24}(?!0{8})/;
/** Mappings hash a key and a slot. Longer inputs are data. */
const MAX_KEY_BYTES = 96;

/** Learns from what code hashes which addresses a storage slot is filed under. */
export class Mappings {
  private readonly account: Address;
  private readonly hashes = new Map<Hex, Uint8Array>();
  /** By hash without its last byte, since a struct's members follow its hash. */
  private readonly keys = new Map<bigint, Address[]>();

  constructor(account: Address) {
    this.account = account;
  }

  hash(data: Uint8Array): Uint8Array {
    if (data.length > MAX_KEY_BYTES) return keccak256(data, 'bytes');
    const input = bytesToHex(data);
    const known = this.hashes.get(input);
    if (known) return known;
    const hash = keccak256(data, 'bytes');
    const keys = (input.slice(2).match(/.{64}/g) ?? []).flatMap((word): Address[] =>
      ADDRESS_WORD.test(word) ? [`0x${word.slice(24)}`] : this.keysOf(`0x${word}`),
    );
    // Hand-written assembly packs the key.
    if (input.includes(this.account.slice(2))) keys.push(this.account);
    if (keys.length > 0) this.keys.set(BigInt(bytesToHex(hash)) >> 8n, [...new Set(keys)]);
    this.hashes.set(input, hash);
    return hash;
  }

  keysOf(slot: Hex): Address[] {
    const start = BigInt(slot) >> 8n;
    return this.keys.get(start) ?? this.keys.get(start - 1n) ?? [];
  }
}
