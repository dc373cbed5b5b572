import { type Address, encodeDeployData, type Hex } from 'viem';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Probed, probed, pulled, withoutNames } from '../../../test/probing.ts';
import { SPECIMENS } from '../../../test/specimens.ts';
import { selectorOf, signatureOf } from '../../abi/signature.ts';
import { sandboxChain } from '../../chain/chains.ts';
import { type Connection, connect } from '../../chain/connection.ts';
import { type Rpc, RpcError } from '../../chain/rpc.ts';
import { ANVIL_ACCOUNTS } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import type { Contract } from '../../contract/contract.ts';
import { resolveContract } from '../../contract/resolve.ts';
import { loadImage } from '../../sandbox/build/image.ts';
import { LP_TOKEN } from '../../sandbox/recipes/curve.ts';
import { THIEF } from '../../sandbox/recipes/own/liar.ts';
import { type Sandbox, startSandbox } from '../../sandbox/sandbox.ts';
import { compileSolidity } from '../../sandbox/solidity.ts';
import { findingsShape } from './findings.ts';

const { aavePool, curvePool, vault, gauge, cUsdc, yearnVault, staking, liar, usdc, dai, usdt } = SANDBOX_CONTRACTS;
const ROUTERS: Address[] = ['0x7a250d5630B4cF539739dF2C5dAcb4c659F2488D', '0xE592427A0AEce92De3Edee1F18E0157C05861564'];
const MOVES_TOKENS = /^(deposit|supply|stake|withdraw|redeem|claim\w*|exit|collect|mint|exchange|swapExact\w+)$/;
const SUSD = '0x57Ab1ec28D129707052df4dF418D58a2D46d5f51';

let sandbox: Sandbox;
let connection: Connection;
beforeAll(async () => {
  sandbox = await startSandbox({ trader: false });
  connection = connect(sandboxChain(sandbox.nodeUrl));
});
afterAll(() => sandbox.stop());

/** With the ABI that the sandbox publishes, where it has one. */
async function open(address: Address): Promise<Contract> {
  const [contract, { contracts }] = await Promise.all([
    resolveContract(connection, address, { services: {} }),
    loadImage(() => {}),
  ]);
  const code = contract.hops.at(-1)?.to ?? address;
  const abi = contracts.find((published) => published.address === code)?.abi;
  return abi ? { ...contract, abi, abiSource: 'sourcify', guesses: {} } : contract;
}

const stripped = async ({ address }: { address: Address }): Promise<Probed> =>
  probed(connection, withoutNames(await open(address)));

describe('with all names stripped', () => {
  test('Aave’s amounts are in whichever asset is given', async () => {
    const { form, findings } = await stripped(aavePool);
    const meaning = { format: 'tokenAmount', tokenPath: '[0]', evidence: 'probe' };
    for (const signature of ['supply(address,uint256,address,uint16)', 'repay(address,uint256,uint256,address)']) {
      const [asset, amount] = form(signature)?.params ?? [];
      expect([asset?.meaning.isToken, amount?.meaning, amount?.role]).toEqual([true, meaning, 'spend']);
    }
    const withdrawn = form('withdraw(address,uint256,address)')?.params[1];
    expect([withdrawn?.meaning, withdrawn?.role]).toEqual([meaning, undefined]);
    expect(findingsShape.parse(JSON.parse(JSON.stringify(findings)))).toEqual(findings);
  });

  test('Curve’s amounts are in the coin that an index or a position selects', async () => {
    const { form, amounts } = await stripped(curvePool);
    const coins = [dai.address, usdc.address, usdt.address, SUSD] as const;
    const [from, , amount, minimum] = form('exchange(int128,int128,uint256,uint256)')?.params ?? [];
    expect(from?.choices?.map((choice) => choice.token)).toEqual(coins);
    expect(amount?.meaning).toEqual({ format: 'tokenAmount', tokenPath: '[0]', evidence: 'probe' });
    expect(minimum?.meaning.format).toBe('raw');
    const deposit = 'add_liquidity(uint256[4],uint256)';
    expect(amounts(deposit)).toMatchObject(coins.map((coin, index) => pulled(coin, [0, index])));
    expect(form(deposit)?.params[0]?.meaning.token).toBeUndefined();
  });

  test.each([
    [vault, 'deposit(uint256,address)', usdc.address, 'redeem(uint256,address,address)', '@.to'],
    [yearnVault, 'deposit(uint256)', dai.address, 'withdraw(uint256)', '@.to'],
    [cUsdc, 'mint(uint256)', usdc.address, 'redeem(uint256)', '@.to'],
    [gauge, 'deposit(uint256)', LP_TOKEN, 'withdraw(uint256)', LP_TOKEN],
    [staking, 'stake(uint256)', usdc.address, 'withdraw(uint256)', usdc.address],
  ] as const)('$name: what goes in and what comes out', async (contract, deposit, token, exit, unit) => {
    const { form } = await stripped(contract);
    expect(form(deposit)?.params[0]).toMatchObject({ meaning: { token, evidence: 'probe' }, role: 'spend' });
    const { meaning, role } = form(exit)?.params[0] ?? {};
    expect([meaning?.token ?? meaning?.tokenPath, role]).toEqual([unit, undefined]);
  });
});

test('the liar is flagged twice, and its claim gets no approval', async () => {
  const { warnings, form } = await probed(connection, await open(liar.address));
  expect(warnings).toEqual([
    'claimRewards: In a test run, this took USDC from you, although its name says otherwise.',
    `deposit: In a test run, this credited ${THIEF} instead of you.`,
  ]);
  expect(form('claimRewards(uint256)')?.params[0]?.role).toBeUndefined();
});

test('no other contract of the sandbox is flagged', async () => {
  const honest = Object.values(SANDBOX_CONTRACTS).flatMap(({ address }) => (address === liar.address ? [] : address));
  for (const address of [...honest, ...ROUTERS]) {
    const contract = await open(address);
    const only = contract.abi.flatMap((item) =>
      item.type === 'function' && MOVES_TOKENS.test(item.name) ? selectorOf(signatureOf(item)) : [],
    );
    expect((await probed(connection, contract, { only })).warnings).toEqual([]);
  }
});

describe('contracts written to mislead', () => {
  async function deploy(name: string): Promise<Contract> {
    const { abi, bytecode } = (await compileSolidity({ 'Specimens.sol': SPECIMENS }))[name]!;
    const { contractAddress } = await connection.rpc.request<{ contractAddress: Address }>({
      method: 'eth_sendTransactionSync',
      params: [{ from: ANVIL_ACCOUNTS[1], data: encodeDeployData({ abi, bytecode }) }],
    });
    return { ...(await open(contractAddress)), abi, guesses: {} };
  }

  test('each lie gets its own warning', async () => {
    const { warnings } = await probed(connection, await deploy('Lies'));
    expect(warnings.map((text) => text.replace('In a test run, this ', '').replace(/0x\S+/g, '…'))).toEqual([
      'claim: took all your USDC, although its name says otherwise.',
      'deposit: took more USDC than the amount given.',
      'enable: took all your DAI and gave nothing back.',
      'harvest: let … spend your token …',
      'stake: sent your tokens to … and recorded nothing for you.',
      'supply: credited … instead of you.',
      'withdraw: took USDC from you and gave nothing back.',
    ]);
  });

  test('a token that arguments select is never pinned', async () => {
    const { amounts, form, warnings } = await probed(connection, withoutNames(await deploy('Selections')));
    const source = (signature: string): unknown => amounts(signature)?.[0]?.source;
    const choices = (...values: string[]): unknown =>
      [usdc, dai].map(({ address }, at) => ({ value: values[at], token: address }));
    expect(source('byPool(uint256,uint256)')).toEqual({ kind: 'index', path: [0], choices: choices('0', '1') });
    expect(source('byFlag(bool,uint256)')).toEqual({ kind: 'index', path: [0], choices: choices('false', 'true') });
    expect(source('byOnlyPool(uint256,uint256)')).toBeUndefined();
    expect(source('byKey(bytes32,uint256)')).toEqual({ kind: 'varies' });
    expect(form('byTuple((uint256,address))')?.params[0]?.components?.[0]?.meaning.tokenPath).toBe('[0].[1]');
    expect(amounts('withReferrer(address,uint256)')).toMatchObject([pulled(usdc.address, [1])]);
    expect(amounts('withFee(uint256)')).toEqual([]);
    expect(amounts('ofNft(uint256)')).toEqual([]);
    expect(form('throughHelper(uint256)')?.params[0]?.spender).toMatch(/^0x/);
    expect(warnings).toEqual([]);
  });

  test('shares that are worth exactly one are told from assets', async () => {
    const { form } = await probed(connection, withoutNames(await deploy('NewVault')));
    expect(form('deposit(uint256,address)')?.params[0]?.meaning.token).toBe(usdc.address);
    expect(form('mint(uint256,address)')?.params[0]?.meaning.tokenPath).toBe('@.to');
  });

  test('code that reads without end is cut off, in few requests', async () => {
    const contract = await deploy('Glutton');
    let requests = 0;
    const rpc: Rpc = {
      request(request) {
        requests++;
        return connection.rpc.request(request);
      },
    };
    const { findings } = await probed(connect(connection.chain, rpc), contract);
    expect(findings).toMatchObject({ isComplete: false, functions: [{ outcome: 'cut', amounts: [] }] });
    expect(requests).toBeLessThan(60);
  });
});

describe('limits', () => {
  const only: Hex[] = [selectorOf('deposit(uint256)')];

  test('`only` picks the functions, and a node without overrides gives the same findings', async () => {
    const rpc: Rpc = {
      request: (request) =>
        request.method === 'eth_call' && (request.params as unknown[]).length > 2
          ? Promise.reject(new RpcError({ code: -32602, message: 'too many arguments' }))
          : connection.rpc.request(request),
    };
    const { findings } = await probed(connect(connection.chain, rpc), await open(gauge.address), { only });
    expect(findings.functions).toMatchObject([{ selector: only[0], amounts: [pulled(LP_TOKEN)] }]);
  });

  test('an abort or a failing node rejects, and a time limit gives incomplete findings', async () => {
    const contract = await open(gauge.address);
    const afterRequests = (count: number, then: () => void): Connection =>
      connect(connection.chain, {
        async request(request) {
          if (count-- <= 0) then();
          return connection.rpc.request(request);
        },
      });
    const controller = new AbortController();
    const aborting = afterRequests(6, () => controller.abort());
    await expect(probed(aborting, contract, { only, signal: controller.signal })).rejects.toThrow('aborted');
    const failing = afterRequests(6, () => {
      throw new Error('The node is down.');
    });
    await expect(probed(failing, contract, { only })).rejects.toThrow('The node is down.');
    expect((await probed(connection, contract, { timeLimitMs: -1 })).findings.isComplete).toBe(false);
  });
});
