import { type Address, pad, parseAbi } from 'viem';
import { expect, test } from 'vitest';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { type ReadSlot, sourcifyRoutes } from './sourcify.ts';

const proxy = SANDBOX_CONTRACTS.usdc.address;
const token = SANDBOX_CONTRACTS.dai.address;
const unknown = SANDBOX_CONTRACTS.unverifiedVault.address;
const contracts = [
  { address: proxy, name: 'Proxy', abi: parseAbi(['function upgradeTo(address)']) },
  { address: token, name: 'Token', abi: parseAbi(['function transfer(address, uint256)']) },
];
const zeppelinSlot: ReadSlot = async (address, slot) =>
  pad(address === proxy && slot.startsWith('0x7050') ? token : '0x0');

async function get(path: string, readSlot = zeppelinSlot) {
  const response = await sourcifyRoutes(contracts, readSlot).request(`/v2/contract/${path}`);
  return { status: response.status, body: (await response.json()) as Record<string, unknown> };
}

test('without fields there is only the match, whatever the address’s case', async () => {
  expect(await get(`31337/${token.toLowerCase() as Address}`)).toEqual({
    status: 200,
    body: {
      matchId: '2',
      match: 'match',
      creationMatch: null,
      runtimeMatch: 'match',
      verifiedAt: expect.stringMatching(/:\d\dZ$/),
      chainId: '31337',
      address: token,
    },
  });
});

test('a proxy answers with its own ABI and names its implementation', async () => {
  const { body } = await get(`31337/${proxy}?fields=abi,compilation.name,proxyResolution`);
  expect(body.abi).toEqual(contracts[0]!.abi);
  expect(body.compilation).toEqual({ name: 'Proxy' });
  expect(body.proxyResolution).toEqual({
    isProxy: true,
    proxyType: 'ZeppelinOSProxy',
    implementations: [{ address: token, name: 'Token' }],
  });
});

test('all fields include those that the sandbox has nothing for', async () => {
  expect((await get(`31337/${token}?fields=all`)).body).toMatchObject({
    sources: null,
    compilation: { name: 'Token', compiler: null },
    proxyResolution: { isProxy: false, proxyType: null, implementations: [] },
  });
});

test('an unreadable node spoils only the proxy resolution', async () => {
  const { body } = await get(`31337/${proxy}?fields=abi,proxyResolution`, () => Promise.reject(new Error('down')));
  expect(body).toMatchObject({ abi: contracts[0]!.abi, proxyResolution: { proxyResolutionError: {} } });
});

test('an unverified contract is a 404 with a null match', async () => {
  expect(await get(`31337/${unknown}?fields=abi`)).toEqual({
    status: 404,
    body: { match: null, creationMatch: null, runtimeMatch: null, chainId: '31337', address: unknown },
  });
});

test.each([
  [`1/${token}`, 'unsupported_chain'],
  ['31337/0x1234', 'invalid_parameter'],
  [`31337/${token}?fields=abi,colour`, 'invalid_parameter'],
])('%s is refused', async (path, customCode) => {
  expect(await get(path)).toMatchObject({ status: 400, body: { customCode } });
});
