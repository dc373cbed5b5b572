import {
  type Abi,
  type Address,
  createPublicClient,
  createWalletClient,
  encodeFunctionData,
  erc20Abi,
  erc4626Abi,
  formatUnits,
  http,
  keccak256,
  maxUint256,
  parseAbi,
  parseEther,
} from 'viem';
import { foundry, mainnet } from 'viem/chains';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ANVIL_ACCOUNTS, SANDBOX_WALLET } from '../chain/sandbox.ts';
import { SANDBOX_CONTRACTS, SANDBOX_UPGRADES } from '../chain/sandbox-contracts.ts';
import { loadImage } from './build/image.ts';
import { TRADER } from './recipes/accounts.ts';
import { type Sandbox, startSandbox } from './sandbox.ts';

const { v3Pool, v2Pair, aavePool, vault, curvePool, weth, usdc, dai, usdt, unverifiedVault, upgradeable, workbench } =
  SANDBOX_CONTRACTS;
const chain = {
  ...foundry,
  contracts: { ...mainnet.contracts, multicall3: { address: mainnet.contracts.multicall3.address } },
};
const { gauge, cUsdc, yearnVault, balancerPool, positions, governor, staking } = SANDBOX_CONTRACTS;
const BALANCER_FEE_COLLECTOR = '0xce88686553686da562ce7cea497ce749da109f9f';

let sandbox: Sandbox;
const client = () => createPublicClient({ chain, transport: http(sandbox.nodeUrl), pollingInterval: 20 });

beforeAll(async () => {
  sandbox = await startSandbox({ trader: false });
});
afterAll(() => sandbox.stop());

async function lookUp(address: Address) {
  const response = await sandbox.routes.request(`/sourcify/v2/contract/31337/${address}?fields=abi,proxyResolution`);
  return (await response.json()) as {
    abi: Abi;
    proxyResolution: { proxyType: string; implementations: { address: Address }[] };
  };
}

/** Through the published ABIs, so every read and write below also checks those. */
async function abiOf(address: Address): Promise<Abi> {
  const { abi, proxyResolution } = await lookUp(address);
  const [implementation] = proxyResolution.implementations;
  return implementation ? abiOf(implementation.address) : abi;
}

async function read<T = bigint>(address: Address, functionName: string, ...args: unknown[]): Promise<T> {
  return (await client().readContract({
    address,
    abi: await abiOf(address),
    functionName,
    args,
    account: SANDBOX_WALLET,
  })) as T;
}

async function write(address: Address, functionName: string, ...args: unknown[]): Promise<void> {
  const wallet = createWalletClient({ chain, account: SANDBOX_WALLET, transport: http(sandbox.nodeUrl) });
  const hash = await wallet.writeContract({ address, abi: await abiOf(address), functionName, args, gas: 1_000_000n });
  const { status } = await client().waitForTransactionReceipt({ hash });
  if (status !== 'success') throw new Error(`${functionName} reverted`);
}

const balanceOf = (token: Address): Promise<bigint> => read(token, 'balanceOf', SANDBOX_WALLET);

describe('at the start', () => {
  test('the chain has one block, mined just now, and anvil’s accounts', async () => {
    const block = await client().getBlock();
    expect(await client().getChainId()).toBe(31337);
    expect(block.number).toBe(1n);
    expect(Math.abs(Number(block.timestamp) - Date.now() / 1000)).toBeLessThan(10);
    const accounts = await createWalletClient({ transport: http(sandbox.nodeUrl) }).getAddresses();
    expect(accounts.slice(0, 10)).toEqual(ANVIL_ACCOUNTS);
  });

  test('the wallet holds ether and four tokens, read through Multicall3', async () => {
    const values = await client().multicall({
      allowFailure: false,
      contracts: [weth, usdc, dai, usdt].flatMap(({ address }) => [
        { address, abi: erc20Abi, functionName: 'symbol' },
        { address, abi: erc20Abi, functionName: 'decimals' },
        { address, abi: erc20Abi, functionName: 'balanceOf', args: [SANDBOX_WALLET] },
      ]),
    });
    expect(values.join(' ')).toBe(
      'WETH 18 10000000000000000000 USDC 6 50000000000 DAI 18 20000000000000000000000 USDT 6 20000000000',
    );
    expect(await client().getBalance({ address: SANDBOX_WALLET })).toBe(parseEther('100'));
  });

  test('every getter in Multicall3’s ABI exists in its code', async () => {
    const { address } = chain.contracts.multicall3;
    const getters = (await abiOf(address)).flatMap((item) =>
      item.type === 'function' && item.inputs.length === 0 ? [item.name] : [],
    );
    expect(await Promise.all(getters.map((name) => read(address, name)))).toHaveLength(7);
  });

  test('the wallet has positions, no debt and no allowances', async () => {
    const [collateral, debt] = await read<bigint[]>(aavePool.address, 'getUserAccountData', SANDBOX_WALLET);
    expect(Number(collateral) / 1e8).toBeGreaterThan(10_990);
    expect(debt).toBe(0n);
    expect(await balanceOf(vault.address)).toBeGreaterThan(0n);
    expect(await balanceOf(v2Pair.address)).toBeGreaterThan(0n);
    expect(await balanceOf(positions.address)).toBe(1n);

    const { contracts } = await loadImage(() => {});
    const allowances = await client().multicall({
      allowFailure: false,
      contracts: [weth, usdc, dai, usdt].flatMap(({ address }) =>
        [...contracts, unverifiedVault, staking].map((spender) => ({
          address,
          abi: erc20Abi,
          functionName: 'allowance',
          args: [SANDBOX_WALLET, spender.address],
        })),
      ),
    });
    expect(new Set(allowances)).toEqual(new Set([0n]));
  });

  test('both USDC/WETH pools price ether at 3,000 and hold millions', async () => {
    const [sqrtPrice] = await read<bigint[]>(v3Pool.address, 'slot0');
    const [dollars, ether] = await read<bigint[]>(v2Pair.address, 'getReserves');
    expect(1e12 / (Number(sqrtPrice) / 2 ** 96) ** 2).toBeCloseTo(3000, 3);
    expect((Number(dollars) / Number(ether)) * 1e12).toBeCloseTo(3000, 3);
    expect(await read(usdc.address, 'balanceOf', v3Pool.address)).toBeGreaterThan(10_000_000_000_000n);
  });

  test.each([
    [weth, '0x4d5F47FA6A74757f35C14fD3a6Ef8E3C9BC514E8', '0xeA51d7853EEFb32b6ee06b1C12E6dcCA88Be0fFE', 2.3],
    [usdc, '0x98C23E9d8f34FEFb1B7BD6a91B7FF122F4e16F5c', '0x72E95b8931767C79bA4EeE721354d6E99a61D004', 5.9],
    [dai, '0x018008bfb33d285247A21d44E50697654f754e63', '0xcF8d0c70c850859266f5C338b38F9D663181C314', 4.5],
    [usdt, '0x23878914EFE38d27C4D67Ab83ed1b93A74D4086a', '0x6df1C1E379bC5a00a7b4C6e67A203333772f45A8', 5.3],
  ])('Aave lends $name through its mainnet token addresses', async (token, aToken, debtToken, borrowPercent) => {
    const reserve = await read<Record<string, bigint | Address>>(aavePool.address, 'getReserveData', token.address);
    expect(reserve).toMatchObject({ aTokenAddress: aToken, variableDebtTokenAddress: debtToken });
    expect(Number(reserve.currentVariableBorrowRate) / 1e25).toBeCloseTo(borrowPercent, 0);
    expect(await read(aToken as Address, 'symbol')).toBe(`aEth${token.name}`);
  });

  test('both vaults’ shares are worth more than one', async () => {
    const price = (address: Address, share: bigint) =>
      client().readContract({ address, abi: erc4626Abi, functionName: 'convertToAssets', args: [share] });
    expect(Number(formatUnits(await price(vault.address, 10n ** 6n), 6))).toBeCloseTo(1.0425, 4);
    expect(Number(formatUnits(await price(unverifiedVault.address, 10n ** 18n), 18))).toBeCloseTo(1.0175, 4);
  });

  test('the wallet has sent nothing, yet holds a position of every other kind', async () => {
    expect(await client().getTransactionCount({ address: SANDBOX_WALLET })).toBe(0);
    for (const { address } of [gauge, cUsdc, yearnVault, balancerPool]) {
      expect(await balanceOf(address)).toBeGreaterThan(0n);
    }
    expect(await read(gauge.address, 'claimable_tokens', SANDBOX_WALLET)).toBeGreaterThan(0n);
    const abi = parseAbi(['function earned(address) view returns (uint256)']);
    const earned = await client().readContract({ ...staking, abi, functionName: 'earned', args: [SANDBOX_WALLET] });
    expect(earned).toBeGreaterThan(0n);
  });

  test('ENS resolves both ways', async () => {
    expect(await client().getEnsAddress({ name: 'pool.sandbox.eth' })).toBe(v3Pool.address);
    expect(await client().getEnsAddress({ name: 'trader.sandbox.eth' })).toBe(TRADER);
    expect(await client().getEnsAddress({ name: 'nobody.sandbox.eth' })).toBeNull();
    expect(await client().getEnsName({ address: TRADER })).toBe('trader.sandbox.eth');
    expect(await client().getEnsName({ address: SANDBOX_WALLET })).toBeNull();
  });

  test('three contracts are unverified, besides the two that come with anvil', async () => {
    const { accounts, contracts } = await loadImage(() => {});
    const verified = new Set(contracts.map(({ address }) => address.toLowerCase()));
    const unverified = Object.entries(accounts).filter(
      ([address, { code }]) => code !== '0x' && !verified.has(address),
    );
    expect(unverified.map(([address]) => address).sort()).toEqual(
      [
        unverifiedVault.address.toLowerCase(),
        staking.address.toLowerCase(),
        BALANCER_FEE_COLLECTOR,
        '0x4e59b44847b379578588920ca78fbf26c0b4956c',
        '0x0000f90827f1c53a10cb7a02335b175320002935',
      ].sort(),
    );
  });

  test('the RPC route answers single requests and batches', async () => {
    const post = async (body: unknown) =>
      (await sandbox.routes.request('/rpc', { method: 'POST', body: JSON.stringify(body) })).json();
    const request = { jsonrpc: '2.0', id: 1, method: 'eth_chainId' };
    expect(await post(request)).toEqual({ jsonrpc: '2.0', id: 1, result: '0x7a69' });
    expect(await post([request, { ...request, id: 2, method: 'eth_nonsense' }])).toMatchObject([
      { result: '0x7a69' },
      { id: 2, error: {} },
    ]);
    expect(await post('nonsense')).toMatchObject({ error: { code: -32600 } });
  });
});

describe('the wallet can', () => {
  test.each([
    ['SwapRouter', '0xE592427A0AEce92De3Edee1F18E0157C05861564'],
    ['SwapRouter02', '0x68b3465833fb72A70ecDF485E0e4C7bD8665Fc45'],
  ] as const)('swap through %s for what the quoter said', async (_, router) => {
    const swap = {
      tokenIn: usdc.address,
      tokenOut: weth.address,
      fee: 500,
      amountIn: 3_000_000_000n,
      sqrtPriceLimitX96: 0n,
    };
    const [quote] = await read<bigint[]>('0x61fFE014bA17989E743c5F6cB21bF9697530B21e', 'quoteExactInputSingle', swap);
    const before = await balanceOf(weth.address);
    await write(usdc.address, 'approve', router, swap.amountIn);
    await write(router, 'exactInputSingle', {
      ...swap,
      recipient: SANDBOX_WALLET,
      deadline: maxUint256,
      amountOutMinimum: 0n,
    });
    expect((await balanceOf(weth.address)) - before).toBe(quote);
    expect(Number(quote) / 1e18).toBeCloseTo(1, 2);
  });

  test('swap USDT on Curve, clearing its allowance before changing it', async () => {
    await write(usdt.address, 'approve', curvePool.address, 1n);
    await expect(write(usdt.address, 'approve', curvePool.address, 100_000_000n)).rejects.toThrow('reverted');
    await write(usdt.address, 'approve', curvePool.address, 0n);
    await write(usdt.address, 'approve', curvePool.address, 100_000_000n);
    const before = await balanceOf(dai.address);
    await write(curvePool.address, 'exchange', 2n, 0n, 100_000_000n, 0n);
    expect(Number((await balanceOf(dai.address)) - before) / 1e18).toBeCloseTo(100, 0);

    const data = encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [TRADER, 1n] });
    expect(await client().call({ account: SANDBOX_WALLET, to: usdt.address, data })).toEqual({ data: undefined });
  });

  test('borrow from Aave against its supply', async () => {
    const before = await balanceOf(dai.address);
    await write(aavePool.address, 'borrow', dai.address, parseEther('1000'), 2n, 0, SANDBOX_WALLET);
    expect((await balanceOf(dai.address)) - before).toBe(parseEther('1000'));
  });

  test('supply to Compound and borrow, although the chain was built at a later block', async () => {
    const before = await balanceOf(usdc.address);
    await write(usdc.address, 'approve', cUsdc.address, 100_000_000n);
    await write(cUsdc.address, 'mint', 100_000_000n);
    await write(cUsdc.address, 'borrow', 30_000_000n);
    expect(before - (await balanceOf(usdc.address))).toBe(70_000_000n);
  });

  test('vote on the open proposal', async () => {
    const [id] = await read<bigint[]>(governor.address, 'proposalDetailsAt', 0n);
    await write(governor.address, 'castVote', id, 1);
    expect(await read(governor.address, 'proposalVotes', id)).toEqual([parseEther('140000'), parseEther('410000'), 0n]);
  });

  test('upgrade the proxy, which the ABI service notices', async () => {
    await write(upgradeable.address, 'increment');
    expect((await lookUp(upgradeable.address)).proxyResolution).toEqual({
      isProxy: true,
      proxyType: 'EIP1967Proxy',
      implementations: [{ address: SANDBOX_UPGRADES[0], name: 'CounterV1' }],
    });
    await write(upgradeable.address, 'upgradeToAndCall', SANDBOX_UPGRADES[1], '0x');
    await write(upgradeable.address, 'incrementBy', 5n);
    expect(await read(upgradeable.address, 'count')).toBe(6n);
    expect(await read(upgradeable.address, 'lastStep')).toBe(5n);
  });

  test('use the workbench', async () => {
    await write(workbench.address, 'setPoints', [{ x: -1, y: 2 }]);
    const data = encodeFunctionData({ abi: parseAbi(['function setPoints((int32,int32)[])']), args: [[[-1, 2]]] });
    expect(await read(workbench.address, 'lastCallHash')).toBe(keccak256(data));
    expect(await read(workbench.address, 'myStake')).toBe(12n);
    expect(await read(workbench.address, 'items', 2n)).toBe('bone');
    await expect(read(workbench.address, 'alwaysReverts')).rejects.toThrow('This getter always reverts');
  });
});
