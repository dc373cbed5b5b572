import { type Address, type Hex, numberToHex, padHex, parseEther } from 'viem';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { addressBook } from '../chain/address-book.ts';
import { customChain, sandboxChain } from '../chain/chains.ts';
import { type Connection, connect } from '../chain/connection.ts';
import { calldataOf } from '../chain/query.ts';
import { createRpc, RpcError } from '../chain/rpc.ts';
import { SANDBOX_CHAIN_ID, SANDBOX_WALLET } from '../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../chain/sandbox-contracts.ts';
import { type Sandbox, startSandbox } from '../sandbox/sandbox.ts';
import { simulateLocally } from './simulate.ts';
import { NATIVE, type SimulatedCall, type SimulatedLog, type SimulatedResult } from './simulation.ts';

const USDC = SANDBOX_CONTRACTS.usdc.address;
const WETH = SANDBOX_CONTRACTS.weth.address;
const AAVE = SANDBOX_CONTRACTS.aavePool.address;
const ROUTER = addressBook(SANDBOX_CHAIN_ID).uniswapV3Router!;
const AMOUNT = 1_000_000_000n;
const OTHER: Address = '0x00000000000000000000000000000000000abcde';

let sandbox: Sandbox;
let connection: Connection;
beforeAll(async () => {
  sandbox = await startSandbox({ trader: false });
  connection = connect(sandboxChain(sandbox.nodeUrl));
});
afterAll(() => sandbox.stop());

function call(to: Address, signature: string, args: unknown[] = [], value?: bigint): SimulatedCall {
  return { from: SANDBOX_WALLET, to, data: calldataOf(signature, args), value };
}

function approve(spender: Address): SimulatedCall {
  return call(USDC, 'approve(address,uint256)', [spender, AMOUNT]);
}

function swap(minimum: bigint): SimulatedCall {
  const signature = 'exactInputSingle((address,address,uint24,address,uint256,uint256,uint256,uint160))';
  return call(ROUTER, signature, [[USDC, WETH, 500, SANDBOX_WALLET, 2n ** 40n, AMOUNT, minimum, 0n]]);
}

async function place(address: Address, code: Hex): Promise<SimulatedCall> {
  await connection.rpc.request({ method: 'anvil_setCode', params: [address, code] });
  return { from: SANDBOX_WALLET, to: address, data: '0x' };
}

async function simulateOnNode(calls: SimulatedCall[]): Promise<SimulatedResult[]> {
  type Result = { status: Hex; returnData: Hex; gasUsed: Hex; logs: SimulatedLog[] };
  const wire = calls.map(({ value = 0n, ...rest }) => ({ ...rest, value: numberToHex(value) }));
  // Left to itself, anvil takes the time from the clock.
  const latest = await connection.read([]);
  const blockOverrides = { time: numberToHex(latest.block.timestamp + 12n) };
  const [block] = await connection.rpc.request<{ calls: Result[] }[]>({
    method: 'eth_simulateV1',
    params: [{ blockStateCalls: [{ blockOverrides, calls: wire }], traceTransfers: true }, 'latest'],
  });
  return block!.calls.map(({ status, returnData, gasUsed, logs }) => ({
    ok: status === '0x1',
    data: returnData,
    gasUsed: BigInt(gasUsed),
    logs: logs.map(({ address, topics, data }) => ({ address, topics, data })),
  }));
}

/** A fresh connection that counts round trips: requests that start while none is open. */
function counted(refuses: (method: string, params: unknown[]) => boolean = () => false): [Connection, () => number] {
  const rpc = createRpc(sandbox.nodeUrl);
  let [open, trips] = [0, 0];
  const counting = connect(connection.chain, {
    async request(args) {
      if (refuses(args.method, args.params as unknown[])) throw new RpcError({ code: -32601, message: 'no' });
      if (open++ === 0) trips++;
      return rpc.request<never>(args).finally(() => open--);
    },
  });
  return [counting, () => trips];
}

const PLANS: [string, SimulatedCall[]][] = [
  ['an approval and a swap', [approve(ROUTER), swap(0n)]],
  [
    'an Aave supply',
    [approve(AAVE), call(AAVE, 'supply(address,uint256,address,uint16)', [USDC, AMOUNT, SANDBOX_WALLET, 0])],
  ],
  ['wrapping and unwrapping', [call(WETH, 'deposit()', [], 5n), call(WETH, 'withdraw(uint256)', [3n])]],
  ['a payment', [{ from: SANDBOX_WALLET, to: OTHER, data: '0x', value: 7n }]],
];

test.each(PLANS)('%s agrees with the node in result, logs and gas', async (_, calls) => {
  const [fresh, trips] = counted();
  const results = await simulateLocally(fresh, calls);
  expect(results.map((result) => result.ok)).not.toContain(false);
  expect(results).toEqual(await simulateOnNode(calls));
  const cold = trips();
  expect(cold).toBeLessThanOrEqual(16);
  await simulateLocally(fresh, calls);
  expect(trips() - cold).toBe(2);
});

test('a node with neither access lists nor overrides gives the same', async () => {
  const [plain] = counted((method) => method === 'eth_createAccessList' || method === 'eth_call');
  expect(await simulateLocally(plain, PLANS[0]![1])).toEqual(await simulateOnNode(PLANS[0]![1]));
});

test('a swap that fails its slippage check leaves nothing behind', async () => {
  const balance = call(WETH, 'balanceOf(address)', [SANDBOX_WALLET]);
  const calls = [balance, approve(ROUTER), swap(parseEther('1000')), balance, swap(0n)];
  const [before, , failed, after, retried] = await simulateLocally(connection, calls);
  expect(failed).toMatchObject({ ok: false, logs: [], data: expect.stringMatching(/^0x08c379a0/) });
  expect(failed?.halt).toBeUndefined();
  expect(after?.data).toBe(before?.data);
  expect(retried).toEqual((await simulateOnNode(calls))[4]);
});

test('the whole balance can be sent, and no more', async () => {
  const balance = await connection.rpc.request<Hex>({ method: 'eth_getBalance', params: [SANDBOX_WALLET, 'latest'] });
  const pay = (value: bigint): SimulatedCall => ({ from: SANDBOX_WALLET, to: OTHER, data: '0x', value });
  const [all, more] = await simulateLocally(connection, [pay(BigInt(balance)), pay(1n)]);
  expect(all).toMatchObject({ ok: true, gasUsed: 21_000n, logs: [{ address: NATIVE }] });
  expect(more).toMatchObject({ ok: false, halt: 'The value is more than the sender holds.' });
});

test('an invalid instruction is a halt', async () => {
  const [result] = await simulateLocally(connection, [await place(padHex('0xbad001', { size: 20 }), '0xfe')]);
  expect(result).toMatchObject({ ok: false, data: '0x', halt: 'invalid opcode' });
});

test('what SELFDESTRUCT sends is logged', async () => {
  const doomed = await place(padHex('0xbad002', { size: 20 }), `0x73${OTHER.slice(2)}ff`);
  const [result] = await simulateLocally(connection, [{ ...doomed, value: 9n }]);
  expect(result?.logs.map((log) => [log.topics[2], BigInt(log.data)])).toEqual([
    [padHex(doomed.to), 9n],
    [padHex(OTHER), 9n],
  ]);
});

test("Arbitrum's precompiles are refused rather than reported as failing", async () => {
  const arbSys = await place(padHex('0x64', { size: 20 }), '0xfe');
  await expect(simulateLocally(connection, [arbSys])).rejects.toMatchObject({ code: 'cannot_simulate' });
});

test("Celo's token moves native balances", async () => {
  // Passes its calldata to the transfer precompile, then returns the balance of OTHER.
  const code = `0x365f5f375f5f365f5f60fd5af15073${OTHER.slice(2)}315f5260205ff3` as const;
  const token = await place('0x471EcE3750Da237f93B8E339c536989b8978a438', code);
  const data = `0x${calldataOf('f(address,address,uint256)', [SANDBOX_WALLET, OTHER, 11n]).slice(10)}` as const;
  const [result] = await simulateLocally(connect(customChain(42220, sandbox.nodeUrl)), [{ ...token, data }]);
  expect(BigInt(result!.data)).toBe(11n);
});
