import { parseAbi, zeroAddress, zeroHash } from 'viem';
import { expect, test } from 'vitest';
import { signatureRoutes } from './signatures.ts';

const TRANSFER = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
const abi = parseAbi([
  'function transfer(address to, uint256 value)',
  'event Transfer(address indexed from, address indexed to, uint256 value)',
  'error Panic(uint256 code)',
]);
const token = { address: zeroAddress, name: 'Token', abi };
const lookUp = (query: string) => signatureRoutes([token, token]).request(`/signature-database/v1/lookup?${query}`);
const found = (name: string) => [{ name, filtered: false, hasVerifiedContract: true }];

test('errors are listed with functions, and a miss is null for a function but empty for an event', async () => {
  const response = await lookUp(`function=0xa9059cbb,0x4e487b71,0x12345678&event=${TRANSFER},${zeroHash}&filter=true`);
  expect(await response.json()).toEqual({
    ok: true,
    result: {
      function: {
        '0xa9059cbb': found('transfer(address,uint256)'),
        '0x4e487b71': found('Panic(uint256)'),
        '0x12345678': null,
      },
      event: { [TRANSFER]: found('Transfer(address,address,uint256)'), [zeroHash]: [] },
    },
  });
});

test('a malformed hash is a 500, as on the real service', async () => {
  const response = await lookUp('function=0xa905');
  expect([response.status, await response.json()]).toEqual([
    500,
    { ok: false, error: "Invalid function hash '0xa905'" },
  ]);
});
