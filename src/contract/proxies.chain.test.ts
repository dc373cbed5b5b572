import {
  type AbiFunction,
  type Address,
  encodeDeployData,
  getAddress,
  type Hex,
  keccak256,
  numberToHex,
  stringToBytes,
} from 'viem';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { PROXY_SOURCE } from '../../test/proxies.ts';
import { type StandIns, startStandIns } from '../../test/stand-ins.ts';
import { selectorOf } from '../abi/signature.ts';
import { sandboxChain } from '../chain/chains.ts';
import { type Connection, connect } from '../chain/connection.ts';
import { calldataOf } from '../chain/query.ts';
import { RpcError } from '../chain/rpc.ts';
import { ANVIL_ACCOUNTS } from '../chain/sandbox.ts';
import { type Anvil, startAnvil } from '../sandbox/anvil.ts';
import { type CompiledContract, compileSolidity } from '../sandbox/solidity.ts';
import type { Contract } from './contract.ts';
import { hasDrifted } from './drift.ts';
import { resolveContract } from './resolve.ts';
import { contractShape } from './shape.ts';
import { findUpgrader } from './upgrader.ts';

const [DEPLOYER, OWNER] = ANVIL_ACCOUNTS;
const COUNT = selectorOf('count()');
const GREETING = selectorOf('greeting()');

let anvil: Anvil;
let standIns: StandIns;
let connection: Connection;
let compiled: Record<string, CompiledContract>;
let counter: Address;
let greeter: Address;
let placed = 0x100000;

beforeAll(async () => {
  [anvil, standIns, compiled] = await Promise.all([
    startAnvil(),
    startStandIns(),
    compileSolidity({ 'Proxies.sol': PROXY_SOURCE }),
  ]);
  connection = connect(sandboxChain(anvil.url));
  counter = await deploy('Counter');
  greeter = await deploy('Greeter');
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => Promise.all([anvil.stop(), standIns.stop()]));

async function transact(to: Address | undefined, data: Hex): Promise<{ contractAddress: Address }> {
  const receipt = await connection.rpc.request<{ status: Hex; contractAddress: Address }>({
    method: 'eth_sendTransactionSync',
    params: [{ from: DEPLOYER, to, data, gas: '0x500000' }],
  });
  expect(receipt.status).toBe('0x1');
  return receipt;
}

function send(to: Address, signature: string, ...args: unknown[]): Promise<unknown> {
  return transact(to, calldataOf(signature, args));
}

/** Deploys a contract and publishes its ABI. */
async function deploy(name: string, ...args: unknown[]): Promise<Address> {
  const { contractAddress } = await transact(undefined, encodeDeployData({ ...compiled[name]!, args }));
  standIns.sourcify.set(contractAddress, { name, abi: compiled[name]!.abi });
  return getAddress(contractAddress);
}

async function place(code: string, address = numberToHex(placed++, { size: 20 })): Promise<Address> {
  await connection.rpc.request({ method: 'anvil_setCode', params: [address, code] });
  return getAddress(address);
}

function cloneOf(target: Address): string {
  return `0x363d3d373d3d3d363d73${target.slice(2)}5af43d82803e903d91602b57fd5bf3`;
}

function hash(text: string): Hex {
  return keccak256(stringToBytes(text));
}

function resolve(address: Address, through = connection): Promise<Contract> {
  return resolveContract(through, address, { services: { sourcify: standIns.services.sourcify } });
}

function functionsOf({ abi }: Contract): AbiFunction[] {
  return abi.filter((item) => item.type === 'function');
}

function namesOf(contract: Contract): string[] {
  return functionsOf(contract)
    .map((fn) => fn.name)
    .sort();
}

function stepsOf({ hops }: Contract): [string, Address][] {
  return hops.map((hop) => [hop.kind, hop.to]);
}

/** Holds each HTTP request up, so that those made in one round trip start together. */
async function roundTrips(action: () => Promise<unknown>): Promise<{ trips: number; requests: number }> {
  const send = globalThis.fetch;
  let trips = 0;
  let open = 0;
  let requests = 0;
  let wave = Promise.resolve();
  vi.spyOn(globalThis, 'fetch').mockImplementation(async (...args) => {
    requests++;
    if (open++ === 0) {
      trips++;
      wave = new Promise((done) => setTimeout(done, 150));
    }
    const [response] = await Promise.all([send(...args), wave]);
    open--;
    return response;
  });
  await action();
  vi.restoreAllMocks();
  return { trips, requests };
}

/** Gives a proxy of Counter, and a way to point it at Greeter. */
type Maker = () => Promise<[proxy: Address, upgrade: () => Promise<unknown>]>;

function pointed(name: string, ...args: unknown[]): Maker {
  return async () => {
    const proxy = await deploy(name, ...args, counter);
    return [proxy, () => send(proxy, name === 'Zeppelin' ? 'upgradeTo(address)' : 'point(address)', greeter)];
  };
}

function behindBeacon(name: string): Maker {
  return async () => {
    const beacon = await deploy('Beacon', counter);
    return [await deploy(name, beacon), () => send(beacon, 'upgradeTo(address)', greeter)];
  };
}

const UPGRADEABLE: [what: string, kind: string, Maker][] = [
  ['a slot from before EIP-1967', 'ZeppelinOS', pointed('Zeppelin')],
  ['a slot computed at run time', 'EIP-1967', pointed('AnySlot', hash('eip1967.proxy.implementation'), 1n)],
  ['EIP-1822', 'EIP-1822', pointed('AnySlot', hash('PROXIABLE'), 0n)],
  ['a private slot', 'storage slot', pointed('AnySlot', hash('ours alone'), 0n)],
  ['a Safe', 'Safe', pointed('SafeLike')],
  ['a Unitroller with a counter packed beside its target', 'Compound', pointed('Unitroller')],
  ['a list of versions', 'storage slot', pointed('Versioned')],
  ['a beacon in its slot', 'beacon', behindBeacon('BeaconInSlot')],
  ["OpenZeppelin's beacon proxy", 'beacon', behindBeacon('BeaconInCode')],
  ['a beacon held only in code', 'beacon', behindBeacon('BeaconOnlyInCode')],
  [
    'an Aragon app',
    'Aragon',
    async () => {
      const kernel = await deploy('Kernel');
      await send(kernel, 'point(address)', counter);
      return [await deploy('AragonApp', kernel), () => send(kernel, 'point(address)', greeter)];
    },
  ],
  [
    'a delegated account',
    'EIP-7702',
    async () => {
      const account = await place(`0xef0100${counter.slice(2)}`);
      return [account, () => place(`0xef0100${greeter.slice(2)}`, account)];
    },
  ],
];

describe.each([
  ['a full node', () => connection],
  ['a node without state overrides', withoutOverrides],
])('on %s', (_, connectionFor) => {
  test.each(UPGRADEABLE)('%s resolves, and drifts only when upgraded', async (_, kind, make) => {
    const through = connectionFor();
    const [proxy, upgrade] = await make();
    const before = await resolve(proxy, through);
    expect(stepsOf(before)).toEqual([[kind, counter]]);
    expect(before).toMatchObject({ address: proxy, name: 'Counter', abiSource: 'sourcify', notes: [] });
    expect(before.isDelegatedAccount).toBe(kind === 'EIP-7702');
    expect(namesOf(before)).toEqual(expect.arrayContaining(['count', 'increment']));
    expect(contractShape.parse(JSON.parse(JSON.stringify(before)))).toEqual(before);

    await send(proxy, 'increment()');
    expect(await hasDrifted(through, before, { thorough: true })).toBe(false);
    await upgrade();
    expect(await hasDrifted(through, before)).toBe(true);
    const after = await resolve(proxy, through);
    expect(stepsOf(after)).toEqual([[kind, greeter]]);
    expect(after.fingerprint).not.toBe(before.fingerprint);
  });
});

function withoutOverrides(): Connection {
  return connect(connection.chain, {
    request: (args) =>
      args.method === 'eth_call' && (args.params as unknown[]).length > 2
        ? Promise.reject(new RpcError({ code: -32602, message: 'too many arguments' }))
        : connection.rpc.request(args),
  });
}

describe('clones', () => {
  const target = (): string => counter.slice(2);
  test.each([
    ['EIP-1167', () => cloneOf(counter)],
    [
      'one with 40 bytes of arguments',
      () => `0x3d3d3d3d363d3d37363d73${target()}5af43d3d93803e602a57fd5bf3${'5b54'.repeat(20)}`,
    ],
    ['one that uses PUSH0', () => `0x5f5f365f5f37365f73${target()}5af43d5f5f3e6029573d5ffd5b3d5ff3`],
    ['a Vyper forwarder', () => `0x366000600037611000600036600073${target()}5af4602c57600080fd5b6110006000f3`],
  ])('%s cannot change, and costs no request to check', async (_, code) => {
    const contract = await resolve(await place(code()));
    expect(stepsOf(contract)).toEqual([['clone', counter]]);
    expect(contract).toMatchObject({ abiSource: 'sourcify', guesses: {}, pointers: [] });
    expect(await roundTrips(() => hasDrifted(connection, contract))).toEqual({ trips: 0, requests: 0 });
    expect(await findUpgrader(connection, contract)).toEqual({ description: 'Nobody: it passes calls to fixed code.' });
  });

  test('a thorough check sees replaced code', async () => {
    const implementation = await place(compiled.Counter!.deployedBytecode);
    const contract = await resolve(await place(cloneOf(implementation)));
    await place(compiled.Greeter!.deployedBytecode, implementation);
    expect(await hasDrifted(connection, contract, { thorough: true })).toBe(true);
  });
});

describe('proxies behind proxies', () => {
  test("each step uses the called address's storage", async () => {
    const inner = await deploy('AnySlot', hash('inner'), 0n, greeter);
    const clone = await place(cloneOf(inner));
    const empty = await resolve(clone);
    expect(empty.notes).toEqual(['This code can act as a proxy, but delegates no calls now.']);
    await send(clone, 'point(address)', counter);
    expect(await hasDrifted(connection, empty)).toBe(true);
    expect(stepsOf(await resolve(clone))).toEqual([
      ['clone', inner],
      ['storage slot', counter],
    ]);
  });

  test('a UUPS implementation is not one more step', async () => {
    const implementation = await place(compiled.Careless!.deployedBytecode);
    const contract = await resolve(await deploy('Erc1967', implementation, COUNT));
    expect(stepsOf(contract)).toEqual([['EIP-1967', implementation]]);
    expect(contract.notes).toEqual([]);
  });

  test('a circle ends', async () => {
    const first = await place('0x00');
    await place(cloneOf(await place(cloneOf(first))), first);
    expect((await resolve(first)).notes).toEqual([expect.stringContaining('in a circle')]);
  });

  test('a long chain ends', async () => {
    let head = counter;
    for (let depth = 0; depth < 12; depth++) head = await place(cloneOf(head));
    const contract = await resolve(head);
    expect(contract.hops).toHaveLength(8);
    expect(contract.notes).toEqual([expect.stringContaining('too often')]);
  });
});

describe('routers', () => {
  async function cutTwice(name: string): Promise<Address> {
    const router = await deploy(name);
    await send(router, 'cut(bytes4,address)', COUNT, counter);
    await send(router, 'cut(bytes4,address)', GREETING, greeter);
    return router;
  }

  test('a diamond with private storage gives only routed functions, and any cut is drift', async () => {
    const diamond = await cutTwice('Diamond');
    const contract = await resolve(diamond);
    expect(namesOf(contract)).toEqual(['count', 'cut', 'facets', 'greeting']);
    expect(contract).toMatchObject({ name: 'Diamond', abiSource: 'sourcify', notes: [] });
    expect(contract.pointers).toHaveLength(1);
    expect(await hasDrifted(connection, contract)).toBe(false);
    await send(diamond, 'cut(bytes4,address)', selectorOf('increment()'), counter);
    expect(await hasDrifted(connection, contract)).toBe(true);
    expect((await resolve(diamond)).fingerprint).not.toBe(contract.fingerprint);
  });

  test('an unverified facet is recovered by itself', async () => {
    const diamond = await cutTwice('Diamond');
    await send(diamond, 'cut(bytes4,address)', GREETING, await place(compiled.Greeter!.deployedBytecode));
    const contract = await resolve(diamond);
    expect(contract).toMatchObject({ abiSource: 'bytecode' });
    expect(contract.guesses).toEqual({ [GREETING]: 'unnamed' });
    expect(functionsOf(contract).find((fn) => fn.name === GREETING)?.outputs).toEqual([{ name: '', type: 'string' }]);
  });

  test('a router with no list is found from its logs, and says that there may be more', async () => {
    const router = await cutTwice('Router');
    const contract = await resolve(router);
    expect(namesOf(contract)).toEqual(['count', 'cut', 'greeting']);
    expect(contract.notes).toEqual([expect.stringContaining('there may be more')]);
    await send(router, 'cut(bytes4,address)', COUNT, greeter);
    expect(await hasDrifted(connection, contract)).toBe(true);
  });

  test('a table in code', async () => {
    const contract = await resolve(await deploy('RouterInCode', counter, greeter));
    expect(namesOf(contract)).toEqual(['count', 'greeting']);
    expect(contract).toMatchObject({ pointers: [], notes: [] });
  });
});

describe('what is no proxy', () => {
  test('library calls beside a slot that is set', async () => {
    const address = await deploy('UsesLibrary', counter);
    expect((await resolve(address)).hops).toEqual([]);
    standIns.sourcify.delete(address.toLowerCase());
    expect(await resolve(address)).toMatchObject({ hops: [], pointers: [], abiSource: 'bytecode' });
  });

  test('a slot that names other code than calls reach', async () => {
    const { hops } = await resolve(await deploy('Misleading', counter, greeter));
    expect(hops.map((hop) => hop.to)).toEqual([counter]);
  });
});

test("a proxy adds what it answers, and the implementation wins the admin's selectors", async () => {
  const contract = await resolve(await deploy('Zeppelin', await deploy('Governed')));
  expect(namesOf(contract)).toEqual(['admin', 'count', 'increment', 'proxyKind', 'upgradeTo']);
  expect(functionsOf(contract).find((fn) => fn.name === 'admin')?.outputs[0]?.type).toBe('string');
  const others = contract.abi.flatMap((item) => (item.type === 'event' || item.type === 'error' ? item.name : []));
  expect(others.sort()).toEqual(['Counted', 'TooMany', 'Upgraded']);
});

describe('round trips', () => {
  test('one for verified code, even with DELEGATECALL in it', async () => {
    const address = await deploy('Uups');
    expect(await roundTrips(() => resolve(address))).toEqual({ trips: 1, requests: 2 });
  });

  test.each([
    ['EIP-1967', async () => deploy('Erc1967', await deploy('Uups'), COUNT)],
    ['transparent', () => deploy('Transparent', counter, OWNER, COUNT)],
    ['ZeppelinOS', () => deploy('Zeppelin', counter)],
    ['a clone', () => place(cloneOf(counter))],
  ])('two for %s', async (_, make) => {
    const address = await make();
    expect(await roundTrips(() => resolve(address))).toEqual({ trips: 2, requests: 4 });
  });

  test("a drift check shares a refresh's request", async () => {
    const contract = await resolve((await behindBeacon('BeaconInSlot')())[0]);
    const refresh = () =>
      Promise.all([hasDrifted(connection, contract), connection.rpc.request({ method: 'eth_chainId' })]);
    expect(await roundTrips(refresh)).toEqual({ trips: 1, requests: 1 });
  });
});

describe('the upgrader', () => {
  const initialize = calldataOf('initialize(address)', [OWNER]);
  test.each<[string, () => Promise<Address>, RegExp, Address | undefined]>([
    ["ProxyAdmin's owner", () => deploy('Transparent', counter, OWNER, COUNT), /^The admin .* its owner/, OWNER],
    ['a UUPS owner', async () => deploy('Erc1967', await deploy('Uups'), initialize), /^The owner of the proxy/, OWNER],
    ['an admin slot', () => deploy('Zeppelin', counter), /^The admin of the proxy/, DEPLOYER],
    ["a beacon's owner", async () => (await behindBeacon('BeaconInCode')())[0], /^The owner of its beacon/, DEPLOYER],
    ["Compound's admin", () => deploy('Unitroller', counter), /^The admin/, DEPLOYER],
    ['an unguarded upgrade', async () => deploy('Erc1967', await deploy('Careless'), COUNT), /^Anyone/, undefined],
    ['none in sight', () => deploy('Versioned', counter), /^Unknown/, undefined],
  ])('%s', async (_, make, description, address) => {
    const upgrader = await findUpgrader(connection, await resolve(await make()));
    expect(upgrader.description).toMatch(description);
    expect(upgrader.address).toBe(address);
  });
});
