import { type Address, createTestClient, type Hex, http, parseAbi, publicActions, walletActions } from 'viem';
import { foundry } from 'viem/chains';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { DISCOVERY_CONTRACTS } from '../../test/discovery-contracts.ts';
import { addressBook } from '../chain/address-book.ts';
import { sandboxChain } from '../chain/chains.ts';
import { connect } from '../chain/connection.ts';
import { ANVIL_ACCOUNTS, SANDBOX_CHAIN_ID, SANDBOX_WALLET } from '../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../chain/sandbox-contracts.ts';
import { type Sandbox, startSandbox } from '../sandbox/sandbox.ts';
import { compileSolidity } from '../sandbox/solidity.ts';
import { evaluate } from '../schema/evaluate.ts';
import { openView } from '../view/open.ts';
import { createDiscovery, type Discovery, type FindStorage, type ViewGenerated } from './discovery.ts';
import type { Find } from './find.ts';
import { headlineOf, readHeadlines } from './headlines.ts';
import { curiosityOf } from './score.ts';
import { lower } from './wire.ts';

const [ME, STRANGER] = [SANDBOX_WALLET, ANVIL_ACCOUNTS[8]];
const { weth, usdc, v2Pair, v3Pool, vault } = SANDBOX_CONTRACTS;
const V2_FACTORY = addressBook(SANDBOX_CHAIN_ID).uniswapV2Factory!;
const V3_FACTORY = addressBook(SANDBOX_CHAIN_ID).uniswapV3Factory!;
const ANNOUNCE = 'announce(address, address, uint256, uint256)';

const clientOf = (url: string) =>
  createTestClient({ chain: foundry, mode: 'anvil', transport: http(url), pollingInterval: 10 })
    .extend(publicActions)
    .extend(walletActions);

let sandbox: Sandbox;
let client: ReturnType<typeof clientOf>;
let moon: Address;
let announcer: Address;
let snapshot: Hex;

beforeAll(async () => {
  sandbox = await startSandbox({ trader: false });
  client = clientOf(sandbox.nodeUrl);
  const built = await compileSolidity({ 'Test.sol': `pragma solidity ^0.8.0;${DISCOVERY_CONTRACTS}` });
  const deploy = async (name: string): Promise<Address> => {
    const hash = await client.sendTransaction({ account: STRANGER, data: built[name]!.bytecode as Hex });
    return (await client.waitForTransactionReceipt({ hash })).contractAddress!;
  };
  [moon, announcer] = [await deploy('Moon'), await deploy('Announcer')];
});
afterAll(() => sandbox.stop());
beforeEach(async () => {
  snapshot = await client.snapshot();
});
afterEach(async () => {
  vi.restoreAllMocks();
  await client.revert({ id: snapshot });
});

async function send(account: Address, address: Address, signature: string, ...args: unknown[]): Promise<unknown> {
  const call = { account, address, args, abi: parseAbi([`function ${signature}`] as string[]) };
  const { request, result } = await client.simulateContract({ ...call, functionName: signature.split('(')[0]! });
  // An estimate is too low when the next block falls in a later second.
  const hash = await client.writeContract({ ...request, gas: 25_000_000n });
  expect((await client.waitForTransactionReceipt({ hash })).status).toBe('success');
  return result;
}

const createPair = (): Promise<Address> =>
  send(STRANGER, V2_FACTORY, 'createPair(address, address) returns (address)', moon, weth.address) as Promise<Address>;

async function start(storage?: FindStorage) {
  const events: ViewGenerated[] = [];
  const connection = connect(sandboxChain(sandbox.nodeUrl));
  const onGenerated = (event: ViewGenerated): void => void events.push(event);
  const discovery = createDiscovery({ connection, services: {}, account: ME, storage, onGenerated });
  const settle = async (): Promise<void> => {
    for (const _ of [1, 2, 3, 4]) await discovery.poll();
  };
  const found = (address: Address): Find | undefined =>
    discovery.state.getState().finds.find((find) => find.address === lower(address));
  await settle();
  return { discovery, connection, events, settle, found };
}

/** The methods in each HTTP request that something makes. */
async function requestsOf(run: () => Promise<unknown>): Promise<string[][]> {
  const spy = vi.spyOn(globalThis, 'fetch');
  await run();
  const bodies = spy.mock.calls.map(([, init]) => [JSON.parse(init?.body as string)].flat());
  spy.mockRestore();
  return bodies.map((batch) => batch.map(({ method }) => method));
}

test('new pools are listed by their tokens, with no view while they are unused', async () => {
  const { events, settle, found } = await start();
  const pair = await createPair();
  const create = 'createPool(address, address, uint24) returns (address)';
  const pool = (await send(STRANGER, V3_FACTORY, create, moon, usdc.address, 3_000)) as Address;
  await send(STRANGER, pool, 'initialize(uint160)', 2n ** 96n);
  await settle();
  expect(found(pair)?.name).toMatch(/^(MOON\/WETH|WETH\/MOON)$/);
  expect(found(pool)?.name).toMatch(/^(MOON\/USDC|USDC\/MOON) 0.3%$/);
  expect(curiosityOf(found(pair)!.sightings, Date.now())).toBe(0.5);
  expect(found(pool)?.sightings.filter((sighting) => sighting.isInteraction)).toEqual([]);
  expect(events).toEqual([]);
});

test('a small trade leaves a pool under the gate, and a large one gets it a view', async () => {
  const { events, settle, found } = await start();
  const pair = await createPair();
  await send(STRANGER, pair, 'sync()');
  await client.mine({ blocks: 10 });
  await settle();
  expect(found(pair)?.sightings.map(({ isInteraction }) => isInteraction)).toEqual([false, true]);
  expect(found(pair)?.stage).toBe('named');

  const amount = 5n * 10n ** 18n;
  const hash = await client.sendTransaction({ account: STRANGER, to: weth.address, value: amount });
  await client.waitForTransactionReceipt({ hash });
  await send(STRANGER, weth.address, 'transfer(address, uint256)', pair, amount);
  await send(STRANGER, moon, 'mint(address, uint256)', pair, amount);
  await send(STRANGER, pair, 'mint(address)', pair);
  await send(STRANGER, pair, 'burn(address)', STRANGER);
  await settle();
  await vi.waitFor(() => expect(found(pair)?.stage).toBe('generated'), 20_000);
  const protocol_id = `31337:${lower(pair)}`;
  expect(events).toEqual([{ type: 'chain.protocol_view_generated', protocol_id, chain_id: 31337, method: 'template' }]);
});

test('a contract that imitates a factory announces nothing', async () => {
  const { discovery, settle } = await start();
  await send(STRANGER, announcer, ANNOUNCE, ME, weth.address, 0n, 3n);
  await settle();
  expect(discovery.state.getState().finds).toMatchObject([{ address: lower(announcer), via: 'mention' }]);
});

test('a token that names the account is unconfirmed until the account uses it', async () => {
  const { events, settle, found } = await start();
  await send(STRANGER, moon, 'mint(address, uint256)', ME, 10n);
  await settle();
  expect(found(moon)).toMatchObject({ via: 'mention', stage: 'named' });
  await send(ME, moon, 'transfer(address, uint256)', STRANGER, 1n);
  await settle();
  await vi.waitFor(() => expect(found(moon)).toMatchObject({ via: 'account', stage: 'generated' }), 20_000);
  expect(events).toHaveLength(1);

  // The recipient is now a counterparty, so its pool scores higher than a stranger's.
  const pair = await createPair();
  await settle();
  expect(curiosityOf(found(pair)!.sightings, Date.now())).toBe(0.9);
  expect(found(pair)?.stage).toBe('named');
});

test('a pool that a reorganisation undoes leaves the list and the storage', async () => {
  const stored = new Map<Address, Find>();
  const storage: FindStorage = {
    load: async () => [...stored.values(), { address: 'damaged' }],
    async save(changed, dropped) {
      for (const find of changed) stored.set(find.address, find);
      for (const address of dropped) stored.delete(address);
    },
  };
  const { settle, found } = await start(storage);
  const id = await client.snapshot();
  const pair = await createPair();
  await client.mine({ blocks: 200 });
  await settle();
  expect((await start({ ...storage, save: async () => {} })).found(pair)).toEqual(found(pair));
  expect(stored.size).toBe(1);
  await client.revert({ id });
  await settle();
  expect([found(pair), stored.size]).toEqual([undefined, 0]);
});

test('a failing endpoint is reported, and nothing is missed', async () => {
  const { discovery, settle, found } = await start();
  const pair = await createPair();
  vi.spyOn(globalThis, 'fetch').mockRejectedValueOnce(new Error('down'));
  await discovery.poll();
  expect(discovery.state.getState().problem).toMatch(/could not be reached/);
  await settle();
  expect(discovery.state.getState().problem).toBeUndefined();
  expect(found(pair)).toBeDefined();
});

test('with 10,000 watched, a poll is still one request of a few calls, and an old pool is still followed', async () => {
  const { discovery, settle, found } = await start();
  const pair = await createPair();
  await send(STRANGER, pair, 'sync()');
  await settle();
  const pollOnce = async (one: Discovery): Promise<string[][]> => {
    await client.mine({ blocks: 1 });
    return requestsOf(one.poll);
  };
  expect((await pollOnce(discovery)).map((batch) => batch.length)).toEqual([5]);

  await client.setCode({ address: V2_FACTORY, bytecode: (await client.getCode({ address: announcer }))! });
  for (const first of [0n, 3_500n, 7_000n])
    await send(STRANGER, V2_FACTORY, ANNOUNCE, moon, usdc.address, first, 3_500n);
  await client.mine({ blocks: 5 });
  await settle();
  expect(discovery.state.getState().watched).toBe(10_000);
  expect(discovery.state.getState().finds).toHaveLength(1_000);

  await send(STRANGER, pair, 'sync()');
  for (const _ of [1, 2, 3]) {
    const requests = await pollOnce(discovery);
    expect(requests).toHaveLength(1);
    expect(requests[0]!.length).toBeLessThanOrEqual(6);
  }
  expect(found(pair)?.hits).toBe(3);
});

test('the headlines of many views are one call', async () => {
  const connection = connect(sandboxChain(sandbox.nodeUrl));
  const views = await Promise.all(
    [v2Pair, v3Pool, vault, weth].map(({ address }) => openView(connection, address, { services: {}, account: ME })),
  );
  const schemas = views.map((view) => view.schema);
  expect(await requestsOf(() => readHeadlines(connection, schemas, ME))).toEqual([['eth_call']]);
  const headlines = await readHeadlines(connection, schemas, ME);
  for (const { schema, snapshot } of views) {
    const { value } = headlineOf(schema)!;
    expect(evaluate(value, headlines[schema.protocol_id]!)).toEqual({ ...evaluate(value, snapshot.answers), ok: true });
  }
});
