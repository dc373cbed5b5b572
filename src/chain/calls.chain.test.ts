import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { workshop } from '../../test/chain.ts';
import { startAnvil } from '../sandbox/anvil.ts';
import { startSandbox } from '../sandbox/sandbox.ts';
import { ask, nativeBalance } from './query.ts';
import { SANDBOX_WALLET } from './sandbox.ts';
import { readTokens } from './tokens.ts';

const SOURCE = `
contract Odd {
  function symbol() external pure returns (bytes32) { return "OLD"; }
  function decimals() external pure returns (uint8) { return 9; }
  function caller() external view returns (address) { return msg.sender; }
  function height() external view returns (uint256) { return block.number; }
  function fails() external pure returns (uint256) { revert("no"); }
  function burns(uint256) external pure returns (uint256) { assembly { invalid() } }
  function hasCode(address who) external view returns (bool) { return who.code.length > 0; }
}`;

describe.each([
  [
    'with Multicall3',
    async () => startSandbox({ trader: false }).then(({ nodeUrl, stop }) => ({ url: nodeUrl, stop })),
  ],
  ['without it', () => startAnvil({ chainId: 31337 })],
])('%s', (_, start) => {
  let node: Awaited<ReturnType<typeof start>>;
  let shop: Awaited<ReturnType<typeof workshop>>;
  let to: `0x${string}`;
  beforeAll(async () => {
    node = await start();
    shop = await workshop(node.url, SOURCE);
    to = (await shop.deploy('Odd')).address;
  });
  afterAll(() => node.stop());
  const number = (fn: string, ...args: unknown[]) => ({ to, fn, returns: 'uint256', args });

  test('calls that revert or burn all gas spoil only their own answers, time after time', async () => {
    for (const _round of [1, 2]) {
      const { block, answers } = await ask(shop.connection, [
        number('fails()'),
        ...[0n, 1n, 2n].map((index) => number('burns(uint256)', index)),
        number('height()'),
      ]);
      expect(answers.map((answer) => (answer.ok ? answer.values[0] : answer.reason))).toEqual([
        'The call reverted: no',
        ...Array(3).fill('The call reverted: no reason was given'),
        block.number,
      ]);
    }
  });

  test('a read made as the account sees it as the caller, and other reads still see it as having no code', async () => {
    const { answers } = await ask(shop.connection, [
      { to, fn: 'caller()', returns: 'address', from: SANDBOX_WALLET },
      { to, fn: 'hasCode(address)', returns: 'bool', args: [SANDBOX_WALLET] },
      nativeBalance(SANDBOX_WALLET),
    ]);
    expect(answers.map((answer) => answer.ok && answer.values[0])).toEqual([
      SANDBOX_WALLET,
      false,
      await shop.client.getBalance({ address: SANDBOX_WALLET }),
    ]);
  });

  test('a past block is read as it was', async () => {
    const past = await shop.client.getBlockNumber({ cacheTime: 0 });
    await shop.client.mine({ blocks: 2 });
    expect(await ask(shop.connection, [number('height()')], past)).toMatchObject({
      block: { number: past },
      answers: [{ values: [past] }],
    });
  });

  test('a bytes32 symbol is text, and an address without decimals is no token', async () => {
    expect(await readTokens(shop.connection, [to, SANDBOX_WALLET])).toEqual([
      { address: to, symbol: 'OLD', decimals: 9 },
    ]);
  });
});
