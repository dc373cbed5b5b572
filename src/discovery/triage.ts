import { type Address, getAddress, type Hex, pad, toEventSelector } from 'viem';
import { addressBook } from '../chain/address-book.ts';
import { listedTokens } from '../chain/tokens.ts';
import { shortAddress } from '../schema/format.ts';
import { addressIn, createdBy, type Factory, factoriesOf, poolName } from './factories.ts';
import { newFind, type Origin, usedBy, withSighting } from './find.ts';
import type { Registry } from './registry.ts';
import { scoreOf } from './score.ts';
import { lower, type WireLog, type WireReceipt } from './wire.ts';

const TRANSFER = toEventSelector('Transfer(address,address,uint256)');
/** A V3 pool's first price. Setting it puts nothing into the pool. */
const INITIALIZE = toEventSelector('Initialize(uint160,int24)');
const HEAVY_GAS = 500_000n;
/** A large transfer, in tenths of a token. Any other listed token is worth about a dollar, or less. */
const LARGE_TENTHS: Record<string, bigint | undefined> = { WETH: 30n, WBTC: 1n, cbBTC: 1n };
const LARGE_DOLLAR_TENTHS = 100_000n;
const COUNTERPARTY_MS = 24 * 3_600_000;
const MAX_COUNTERPARTIES = 1_000;
const MAX_FINDS_PER_TRANSACTION = 20;

/** Which receipts are asked for first, when there are more than can be. */
export const URGENCY = { sent: 0, received: 1, activity: 2 } as const;
export type Urgency = (typeof URGENCY)[keyof typeof URGENCY];

/** Turns logs and receipts into finds and scores. It makes no request. */
export class Triage {
  readonly factories: ReadonlyMap<Address, Factory>;
  readonly accountTopic: Hex | undefined;
  private readonly registry: Registry;
  private readonly account: Address | undefined;
  private readonly symbols: ReadonlyMap<Address, string>;
  private readonly largeAmounts: ReadonlyMap<Address, bigint>;
  private readonly protocols: ReadonlySet<Address>;
  /** When the account last exchanged tokens with each address, oldest first. */
  private readonly counterparties = new Map<Address, number>();

  constructor(registry: Registry, chainId: number, account: Address | undefined) {
    const tokens = listedTokens(chainId);
    const { wrappedNative: _, ...protocols } = addressBook(chainId);
    this.registry = registry;
    this.account = account && lower(account);
    this.accountTopic = this.account && pad(this.account);
    this.factories = factoriesOf(chainId);
    this.protocols = new Set(Object.values(protocols).flatMap((address) => (address ? lower(address) : [])));
    this.symbols = new Map(tokens.map(({ address, symbol }) => [lower(address), symbol]));
    this.largeAmounts = new Map(
      tokens.map(({ address, symbol, decimals }) => [
        lower(address),
        ((LARGE_TENTHS[symbol] ?? LARGE_DOLLAR_TENTHS) * 10n ** BigInt(decimals)) / 10n,
      ]),
    );
  }

  /** Scores what a log alone shows, and says how much its receipt is wanted, if at all. */
  log(log: WireLog, now: number): Urgency | undefined {
    const created = createdBy(this.factories, log);
    if (created) {
      const name = poolName(created.pool, this.symbols);
      this.add({ ...created, name, via: 'factory', block: BigInt(log.blockNumber), foundAt: timeOf(log, now) }, now);
    }
    const find = this.registry.finds.get(created?.address ?? lower(log.address));
    if (find?.via === 'factory') {
      const score = scoreOf({ knownProtocol: true, creation: created !== undefined });
      this.sight(find.address, log, score, !created && log.topics[0] !== INITIALIZE, now);
    }
    if (this.accountTopic && log.topics[1] === this.accountTopic) return URGENCY.sent;
    if (this.accountTopic && log.topics[2] === this.accountTopic) return URGENCY.received;
    return find?.via === 'factory' && find.stage !== 'generated' ? URGENCY.activity : undefined;
  }

  /** Scores a whole transaction. Only its sender proves that it is the account's: an event can name anyone. */
  receipt(receipt: WireReceipt, now: number): void {
    const { logs, contractAddress } = receipt;
    if (Number(receipt.status) !== 1) return;
    const sender = lower(receipt.from);
    const own = sender === this.account ? sender : undefined;
    const pools = logs.flatMap((log) => createdBy(this.factories, log)?.address ?? []);
    const created = [...pools, ...(contractAddress ? [lower(contractAddress)] : [])];
    const used = new Set(logs.filter((log) => log.topics[0] !== INITIALIZE).map((log) => lower(log.address)));
    const score = scoreOf({
      own: own !== undefined,
      largeValue: logs.some((log) => this.isLarge(log)),
      counterparty: now - (this.counterparties.get(sender) ?? -Infinity) < COUNTERPARTY_MS,
      knownProtocol: [...used].some((one) => this.protocols.has(one) || this.registry.finds.get(one)?.pool),
      heavyGas: BigInt(receipt.gasUsed) > HEAVY_GAS,
      creation: created.length > 0,
    });

    if (own) this.meet(logs, now);
    // The transaction left logs, so whatever it was sent to has code.
    const called = own && receipt.to ? [lower(receipt.to)] : [];
    const concerned = new Set([...called, ...created, ...used]);
    const mentions = logs.filter(({ topics }) => this.accountTopic && topics.includes(this.accountTopic));
    const fresh = own ? concerned : new Set(mentions.map((log) => lower(log.address)));
    const origin = { account: this.account, block: BigInt(receipt.blockNumber), foundAt: timeOf(logs[0], now) };
    for (const address of [...fresh].filter((one) => !this.isFamiliar(one)).slice(0, MAX_FINDS_PER_TRANSACTION))
      this.add({ ...origin, address, name: shortAddress(getAddress(address)), via: own ? 'account' : 'mention' }, now);

    for (const address of concerned) {
      const find = this.registry.finds.get(address);
      if (!find) continue;
      if (own) this.registry.put(usedBy(find, own, now));
      const isUsed = called.includes(address) || used.has(address);
      this.sight(address, receipt, score, isUsed && (own !== undefined || find.via !== 'mention'), now);
    }
  }

  private add(origin: Origin, now: number): void {
    if (!this.registry.finds.has(origin.address)) this.registry.put(newFind(origin, now));
  }

  private sight(
    address: Address,
    { transactionHash: transaction, blockNumber }: WireLog | WireReceipt,
    score: number,
    isInteraction: boolean,
    at: number,
  ): void {
    const find = this.registry.finds.get(address);
    const sighting = { transaction, block: BigInt(blockNumber), at, score, isInteraction };
    if (find) this.registry.put(withSighting(find, sighting));
  }

  private meet(logs: readonly WireLog[], now: number): void {
    for (const { topics } of logs) {
      const [topic, from, to] = topics;
      const other = from === this.accountTopic ? to : to === this.accountTopic ? from : undefined;
      if (topic !== TRANSFER || !other || other === this.accountTopic) continue;
      this.counterparties.delete(addressIn(other));
      this.counterparties.set(addressIn(other), now);
    }
    for (const oldest of this.counterparties.keys()) {
      if (this.counterparties.size <= MAX_COUNTERPARTIES) break;
      this.counterparties.delete(oldest);
    }
  }

  private isLarge({ address, topics, data }: WireLog): boolean {
    const large = this.largeAmounts.get(lower(address));
    return large !== undefined && topics[0] === TRANSFER && data.length === 66 && BigInt(data) >= large;
  }

  /** What Sanctum already knows is no discovery. */
  private isFamiliar(address: Address): boolean {
    return address === this.account || this.protocols.has(address) || this.symbols.has(address);
  }
}

function timeOf(log: WireLog | undefined, now: number): number {
  return Math.min(now, Number(log?.blockTimestamp) * 1000 || now);
}
