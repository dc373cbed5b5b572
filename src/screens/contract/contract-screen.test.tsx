// @vitest-environment happy-dom
import { parseAbi } from 'viem';
import { beforeAll, expect, test } from 'vitest';
import { mount, screenOf } from '../../../test/terminal.tsx';
import { preloadScreens } from '../parts/lazy.tsx';

const PAIR = parseAbi([
  'function token0() view returns (address)',
  'function token1() view returns (address)',
  'function getReserves() view returns (uint112 reserve0, uint112 reserve1, uint32 blockTimestampLast)',
  'function swap(uint256 amount0Out, uint256 amount1Out, address to, bytes data)',
  'event Swap(address indexed sender, uint256 amount0In, uint256 amount1In, uint256 amount0Out, uint256 amount1Out, address indexed to)',
]);

beforeAll(preloadScreens, 60_000);

test.each([49, 100, 160])('a Uniswap V2 ABI renders with its swap form at %i columns', async (columns) => {
  const { at } = await screenOf(PAIR);
  const screen = await mount(at({}), columns, 48);
  expect(screen.lines().join('\n')).toMatch(/DEX · Generated[\s\S]*Price[\s\S]*Liquidity[\s\S]*Recent swaps/);
  await screen.render(at({ form: 'swap(uint256,uint256,address,bytes)' }));
  expect(screen.lines().join('\n')).toMatch(/Amount0 out[\s\S]*Amount1 out[\s\S]*To[\s\S]*Data[\s\S]*F8 Review/);
  screen.unmount();
});

test('a function pointer takes 24 bytes, and does not break the getters beside it', async () => {
  const hook = {
    type: 'function',
    name: 'hook',
    inputs: [{ name: 'target', type: 'function' }],
    outputs: [],
    stateMutability: 'nonpayable',
  } as const;
  const { at } = await screenOf([hook, ...parseAbi(['function owner() view returns (address)'])]);
  const screen = await mount(at({}), 100, 30);
  expect(screen.lines().join('\n')).toMatch(/Owner +0x0000…7e7e/i);
  await screen.render(at({ form: 'hook(function)', values: { target: '0x1234' } }));
  expect(screen.lines().join('\n')).toMatch(/✗.*24 bytes/);
  screen.unmount();
});
