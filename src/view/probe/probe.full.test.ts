import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { type AbiFunction, type Address, getAddress, type Hex } from 'viem';
import { afterAll, describe, expect, test } from 'vitest';
import { type Probed, probed, pulled, withoutNames } from '../../../test/probing.ts';
import { type Recording, startRecording } from '../../../test/recordings.ts';
import { selectorOf, signatureOf } from '../../abi/signature.ts';
import { customChain } from '../../chain/chains.ts';
import { type Connection, connect } from '../../chain/connection.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import type { Contract } from '../../contract/contract.ts';
import { resolveContract } from '../../contract/resolve.ts';

const { aavePool, cUsdc, usdc, dai, usdt } = SANDBOX_CONTRACTS;
const BASE_USDC = '0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913';
const SAMPLE = { seed: 1, numRuns: 15 };

const started = new Map<string, Promise<Recording>>();
afterAll(() => Promise.all([...started.values()].map(async (recording) => (await recording).stop())));

async function chainOf(name: string): Promise<{ connection: Connection; addresses: Address[] }> {
  const starting = started.get(name) ?? startRecording(`${name}.json.gz`);
  started.set(name, starting);
  const { chainId, url, addresses } = await starting;
  return { connection: connect(customChain(chainId, url)), addresses };
}

async function stripped(name: string, address: Address): Promise<Probed> {
  const { connection } = await chainOf(name);
  return probed(connection, withoutNames(await resolveContract(connection, address, { services: {} })));
}

describe('from recorded bytecode, with all names stripped, the probe finds the token of', () => {
  test('Aave’s supply', async () => {
    const { amounts } = await stripped('ethereum-2024-05', aavePool.address);
    expect(amounts('supply(address,uint256,address,uint16)')).toMatchObject([
      { path: [1], flow: 'pulled', source: { kind: 'address', path: [0] } },
    ]);
  });

  test('Curve’s 3pool', async () => {
    const { amounts } = await stripped('ethereum-2024-05', '0xbEbc44782C7dB0a1A60Cb6fe97d0b483032FF1C7');
    const coins = [dai.address, usdc.address, usdt.address];
    expect(amounts('add_liquidity(uint256[3],uint256)')).toMatchObject(coins.map((coin, at) => pulled(coin, [0, at])));
    expect(amounts('exchange(int128,int128,uint256,uint256)')).toMatchObject([
      { path: [2], source: { kind: 'index', path: [0], choices: coins.map((token) => ({ token })) } },
    ]);
  });

  test('a MetaMorpho vault', async () => {
    const { amounts } = await stripped('base-2025-06', '0x7BfA7C4f149E7415b73bdeDfe609237e29CBF34A');
    expect(amounts('deposit(uint256,address)')).toMatchObject([pulled(BASE_USDC)]);
  });

  // The recordings' one gauge takes NFTs, so Synthetix's staking contract, which gauges copy, stands for one.
  test('a reward pool', async () => {
    const address = getAddress('0xd86f33388bf0bfdf0ccb1ecb4a48a1579504dc0a');
    const { amounts } = await stripped('ethereum-2020-10', address);
    const { connection } = await chainOf('ethereum-2020-10');
    const { outcomes } = await connection.read([{ to: address, data: selectorOf('stakingToken()') }]);
    const token = expect.stringMatching(new RegExp(`^0x${outcomes[0]?.data.slice(26)}$`, 'i'));
    expect(amounts('stake(uint256)')).toMatchObject([pulled(token)]);
  });

  test('Compound’s cUSDC', async () => {
    const { amounts } = await stripped('ethereum-2020-10', cUsdc.address);
    expect(amounts('mint(uint256)')).toMatchObject([pulled(usdc.address)]);
  });
});

test('a gauge that takes NFTs gets no unit', async () => {
  const { amounts } = await stripped('base-2025-10', '0xF33a96b5932D9E9B9A0eDA447AbD8C9d48d2e0c8');
  expect(amounts('deposit(uint256)')).toEqual([]);
});

describe('a sample of recorded contracts raises no warning', () => {
  // A warning needs a name to contradict, so the corpus plays the signature database.
  const corpus = readFileSync(new URL('../../../../shared/corpus/families.jsonl', import.meta.url), 'utf8');
  const functions = corpus
    .trim()
    .split('\n')
    .flatMap((line): AbiFunction[] => JSON.parse(line).abi)
    .filter((item) => item.type === 'function' && item.stateMutability && item.outputs);
  const bySelector = new Map<Hex, AbiFunction>(functions.map((fn) => [selectorOf(signatureOf(fn)), fn]));

  function named(contract: Contract): Contract {
    const abi = contract.abi.map(
      (item) => (item.type === 'function' && bySelector.get(selectorOf(signatureOf(item)))) || item,
    );
    return { ...contract, abi, guesses: {} };
  }

  test.each(['ethereum-2020-10', 'ethereum-2024-05', 'base-2025-06'])('%s', async (name) => {
    const { connection, addresses } = await chainOf(name);
    for (const index of new Set(fc.sample(fc.noBias(fc.nat(addresses.length - 1)), SAMPLE))) {
      const contract = named(await resolveContract(connection, addresses[index]!, { services: {} }));
      expect((await probed(connection, contract, { timeLimitMs: 3_000 })).warnings).toEqual([]);
    }
  });
});
