import { type Abi, parseAbi } from 'viem';
import { expect, test } from 'vitest';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { classify } from './classify.ts';
import type { Facts } from './facts.ts';
import { generateSchema } from './generate.ts';

const SWAP = 'function swap(uint256 amount0Out, uint256 amount1Out, address to, bytes data)';
const RESERVES = 'function getReserves() view returns (uint112 reserve0, uint112 reserve1, uint32 blockTimestampLast)';
const V2 = parseAbi([
  SWAP,
  RESERVES,
  'function token0() view returns (address)',
  'function token1() view returns (address)',
]);

test('a minimal Uniswap V2 ABI is classified by its selectors, and less of it as a generic exchange', () => {
  expect(generateSchema({ abi: V2 }).schema).toMatchObject({ family: 'UniswapV2Pool', classified_by: 'selectors' });
  expect(generateSchema({ abi: parseAbi([SWAP, RESERVES]) }).schema.family).toBe('DEX_GENERIC');
});

test("only the factory's own address for two tokens confirms a pair", () => {
  const { usdc, weth, v2Pair, vault } = SANDBOX_CONTRACTS;
  const word = (address: string): Facts[string] => ({
    ok: true,
    values: [],
    data: `0x${address.slice(2).padStart(64, '0')}`,
  });
  const facts = { 'token0()': word(usdc.address), 'token1()': word(weth.address) };
  expect(classify([], facts, { chainId: 1, ...v2Pair })).toEqual({
    family: 'UniswapV2Pool',
    by: 'factory',
    isConfirmed: true,
  });
  expect(classify([], facts, { chainId: 1, ...vault }).isConfirmed).toBe(false);
});

test('the swap form of a V2 pair has its four inputs', () => {
  const form = generateSchema({ abi: V2 }).schema.action_forms.find(({ fn_name }) => fn_name === 'swap');
  expect(form).toMatchObject({ fn_signature: 'swap(uint256,uint256,address,bytes)', selector: '0x022c0d9f' });
  expect(form?.params.map(({ widget }) => widget)).toEqual([
    'NumberInput',
    'NumberInput',
    'AddressInput',
    'BytesInput',
  ]);
});

test("Curve's names get plain labels from the ABI alone", () => {
  const { schema } = generateSchema({
    abi: parseAbi([
      'function A() view returns (uint256)',
      'function balances(uint256 arg0) view returns (uint256)',
      'function get_dy(int128 i, int128 j, uint256 dx) view returns (uint256)',
      'function exchange(int128 i, int128 j, uint256 dx, uint256 min_dy)',
      'function add_liquidity(uint256[3] amounts, uint256 min_mint_amount)',
    ]),
  });
  expect(schema.display_fields.find(({ id }) => id === 'A')?.label).toBe('Amplification Coefficient');
  expect(schema.query_forms.find(({ fn_name }) => fn_name === 'balances')?.label).toBe('Pool Balances');
  expect(schema.tables).toMatchObject([{ title: 'Pool Balances', rows: [{}, {}, {}] }]);
});

test('2,000 functions each get a field or a form, and twelve are shown', () => {
  const abi: Abi = parseAbi(
    Array.from({ length: 2_000 }, (_, index) => `function f${index}()${index % 2 ? ' view returns (uint256)' : ''}`),
  );
  const { schema } = generateSchema({ abi });
  expect([schema.display_fields.length, schema.action_forms.length]).toEqual([1_000, 1_000]);
  expect(schema.display_fields.filter(({ prominence }) => prominence === 'primary')).toHaveLength(12);
});
