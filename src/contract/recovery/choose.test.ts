import { type AbiFunction, type Hex, numberToHex, parseAbiItem, parseAbiParameters } from 'viem';
import { formatAbiItem } from 'viem/utils';
import { expect, test } from 'vitest';
import { selectorOf } from '../../abi/signature.ts';
import { fromCode, fromStandard, nearestSignature } from './choose.ts';
import { type Candidate, matchStandards } from './standards.ts';

const PAIR = ['token0()', 'token1()', 'mint(address)', 'burn(address)', 'skim(address)', 'sync()', 'getReserves()'];
const V2 = [...PAIR, 'kLast()', 'price0CumulativeLast()', 'price1CumulativeLast()'];
const SOLIDLY = [...PAIR, 'stable()', 'metadata()', 'claimFees()', 'tokens()', 'reserve0()', 'reserve1()'];
const SHARED = ['balanceOf(address)', 'approve(address,uint256)', 'transferFrom(address,address,uint256)'];

function words(...values: bigint[]): Hex {
  return `0x${values.map((value) => numberToHex(value, { size: 32 }).slice(2)).join('')}`;
}

function choose(signature: string, others: string[], data?: Hex): AbiFunction {
  const selector = selectorOf(signature);
  const { candidates } = matchStandards([selector, ...others.map(selectorOf)], '0x', false);
  const readings = candidates.get(selector) as [Candidate];
  return fromStandard({ selector, inputs: [], mutability: data ? 'view' : 'nonpayable' }, readings, data);
}

function outputsOf(fn: AbiFunction): string {
  return fn.outputs.map((output) => `${output.type} ${output.name ?? ''}`.trim()).join();
}

test('a shared selector follows the best-matching interface', () => {
  expect(outputsOf(choose('getReserves()', V2, words(1n, 2n, 3n)))).toMatch(/^uint112 reserve0/);
  expect(outputsOf(choose('getReserves()', SOLIDLY, words(1n, 2n, 3n)))).toMatch(/^uint256 reserve0/);
  const token = [...SHARED, 'transfer(address,uint256)', 'allowance(address,address)', 'totalSupply()'];
  const nft = [
    ...SHARED,
    'totalSupply()',
    'ownerOf(uint256)',
    'getApproved(uint256)',
    'setApprovalForAll(address,bool)',
  ];
  expect(choose('approve(address,uint256)', token).inputs[1]?.name).toBe('amount');
  expect(choose('approve(address,uint256)', nft).inputs[1]?.name).toBe('tokenId');
});

test('outputs that the data contradicts are not claimed', () => {
  expect(outputsOf(choose('getReserves()', V2, words(1n, 2n, 3n, 4n)))).toBe('uint256,uint256,uint256,uint256');
  expect(outputsOf(choose('getReserves()', V2, words(1n << 112n, 2n, 3n)))).toBe('uint256,uint256,uint256');
  expect(outputsOf(choose('symbol()', [], words(0x4f4c44n << 232n)))).toBe('bytes32');
});

test('a lone selector gives a name and types, and no meaning', () => {
  expect(choose('withdraw(uint256)', []).inputs).toEqual([{ name: '', type: 'uint256' }]);
  expect(outputsOf(choose('fee()', [], words(30n)))).toBe('uint256');
});

test('a getter that returns nothing is taken for a write', () => {
  const fn = fromCode({ selector: '0x1a2b3c4d', inputs: [], mutability: 'view' }, undefined, '0x');
  expect(fn).toMatchObject({ name: '0x1a2b3c4d', outputs: [], stateMutability: 'nonpayable' });
});

test("colliding signatures are told apart by the code's types", () => {
  const signatures = [
    'many_msg_babbage(bytes1)',
    'transfer(bytes4[9],bytes5[6],int48[11])',
    'transfer(address,uint256)',
  ];
  const found = { selector: selectorOf('transfer(address,uint256)'), inputs: parseAbiParameters('uint256,uint256') };
  const best = nearestSignature(
    found,
    signatures.map((text) => parseAbiItem(`function ${text}`) as AbiFunction),
  );
  expect(formatAbiItem(best!)).toBe('transfer(address,uint256)');
});
