import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { FormParam } from './schema.ts';
import { keyOf, resolveTokenPath } from './token-path.ts';

const [A, B, C] = ['aa', 'bb', 'cc'].map((byte) => `0x${byte.repeat(20)}`) as [string, string, string];

function param(abi_type: string, name: string, ...components: FormParam[]): FormParam {
  const meaning = { format: 'raw', evidence: 'type' } as const;
  return { name, abi_type, widget: 'TextInput', label: name, meaning, ...(components.length > 0 && { components }) };
}

const amount = param('uint256', 'amount');
const items = param('tuple[]', 'items', param('address', 'token'), amount);

describe('resolveTokenPath', () => {
  it('finds a sibling and a member of a tuple', () => {
    const params = [param('address', 'asset'), param('tuple', 'order', amount, param('address', 'token'))];
    expect(resolveTokenPath('asset', params, [A, [1n, B]], [1, 0])).toBe(A);
    expect(resolveTokenPath('#.order.token', params, [A, [1n, B]], [1, 0])).toBe(B);
  });

  it('knows unnamed and repeated parameters by position', () => {
    const params = [param('address', ''), param('address', 'token'), param('address', 'token'), amount];
    const found = [0, 1, 2].map((index) => resolveTokenPath(keyOf(params, index), params, [A, B, C, 1n], [3]));
    expect(found).toEqual([A, B, C]);
  });

  it('reads both ends of a list', () => {
    const params = [amount, param('address[]', 'path')];
    expect(resolveTokenPath('path.[0]', params, [1n, [A, B, C]], [0])).toBe(A);
    expect(resolveTokenPath('path.[-1]', params, [1n, [A, B, C]], [0])).toBe(C);
    expect(resolveTokenPath('path.[-4]', params, [1n, [A, B, C]], [0])).toBeUndefined();
  });

  it("never lends one entry's token to another entry of the same list", () => {
    const values = [[A, B].map((token) => [token, 1n])];
    expect(resolveTokenPath('items.[0].token', [items], values, [0, 0, 1])).toBe(A);
    expect(resolveTokenPath('items.[0].token', [items], values, [0, 1, 1])).toBeUndefined();
    expect(resolveTokenPath('items.[-1].token', [items, amount], [...values, 1n], [1])).toBe(B);
  });

  it('finds an address in an integer, under its flags', () => {
    const params = [param('uint256', 'token'), amount];
    const values = [(1n << 255n) | BigInt(A), 1n];
    expect(resolveTokenPath('token', params, values, [1])).toBe(A);
    expect(resolveTokenPath('token.[-20:]', params, values, [1])).toBe(A);
  });

  it('takes a bytes32 only when it is a padded address', () => {
    const params = [param('bytes32', 'token'), amount];
    expect(resolveTokenPath('token', params, [`0x${A.slice(2).padStart(64, '0')}`], [1])).toBe(A);
    expect(resolveTokenPath('token', params, [`0x${'ab'.repeat(32)}`], [1])).toBeUndefined();
  });

  it.each([
    ['path.[0:20]', ['0xaabb']],
    ['path.[-20:]', [`${A}b`]],
    ['path.[0:20]', [undefined]],
    ['path.[0]', [A]],
    ['missing', [A]],
    ['items.[].token', [A, [[A, 1n]]]],
    ['items.token', [A, [[A, 1n]]]],
    ['items.[0].token', [A, [undefined]]],
    ['@.to', [A]],
    ['', [A]],
  ])('gives nothing for %j in unfinished or unfitting values', (path, values) => {
    expect(resolveTokenPath(path, [param('bytes', 'path'), items, amount], values, [2])).toBeUndefined();
  });

  const addresses = fc.array(
    fc.bigInt(0n, 2n ** 160n - 1n).map((value) => `0x${value.toString(16).padStart(40, '0')}`),
    { minLength: 1, maxLength: 6 },
  );

  it('gives every amount in a list its own token, and a packed path its ends', () => {
    const params = [param('address[]', 'tokens'), param('uint256[]', 'amounts'), items, param('bytes', 'path')];
    const property = fc.property(addresses, (tokens) => {
      const packed = `0x${tokens.map((token) => token.slice(2)).join('0001f4')}`;
      const values = [tokens, tokens.map(() => undefined), tokens.map((token) => [token, 1n]), packed];
      expect(tokens.map((_, index) => resolveTokenPath('tokens.[]', params, values, [1, index]))).toEqual(tokens);
      expect(tokens.map((_, index) => resolveTokenPath('items.[].token', params, values, [2, index, 1]))).toEqual(
        tokens,
      );
      expect(resolveTokenPath('path.[:20]', params, values, [1, 0])).toBe(tokens[0]);
      expect(resolveTokenPath('path.[-20:]', params, values, [1, 0])).toBe(tokens.at(-1));
    });
    fc.assert(property, { seed: 7730 });
  });
});
