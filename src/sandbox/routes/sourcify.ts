import { randomUUID } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { type Address, getAddress, type Hex, isAddress, slice } from 'viem';
import { SANDBOX_CHAIN_ID } from '../../chain/sandbox.ts';
import type { VerifiedContract } from '../build/deployment.ts';

export type ReadSlot = (address: Address, slot: Hex) => Promise<Hex | undefined>;

const PROXY_SLOTS: Record<string, Hex> = {
  EIP1967Proxy: '0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc',
  ZeppelinOSProxy: '0x7050c9e0f4ca769c69bd3a8ef740bc37934f8e2c036e5a723fd8ee048ed3f8c3',
};

/** Fields of the real service that the sandbox has nothing for. They can be asked for, and are null. */
const EMPTY_FIELDS = [
  'creationBytecode',
  'runtimeBytecode',
  'deployment',
  'sources',
  'metadata',
  'storageLayout',
  'userdoc',
  'devdoc',
  'sourceIds',
  'stdJsonInput',
  'stdJsonOutput',
];
const EMPTY_COMPILATION = {
  language: null,
  compiler: null,
  compilerVersion: null,
  compilerSettings: null,
  fullyQualifiedName: null,
};
const ALL_FIELDS = ['abi', 'compilation', 'proxyResolution', ...EMPTY_FIELDS];
const KNOWN_FIELDS = new Set([
  ...ALL_FIELDS,
  ...['name', ...Object.keys(EMPTY_COMPILATION)].map((key) => `compilation.${key}`),
]);

/** The contract look-up of Sourcify's API v2, so that the app's real client runs against the sandbox. */
export function sourcifyRoutes(contracts: VerifiedContract[], readSlot: ReadSlot): Hono {
  const byAddress = new Map(contracts.map((contract) => [getAddress(contract.address), contract]));
  const verifiedAt = new Date().toISOString().replace(/\.\d+Z$/, 'Z');

  /** Read for each request, as the real service does, so an upgrade shows at once. */
  async function resolveProxy(proxy: Address): Promise<object> {
    try {
      for (const [proxyType, slot] of Object.entries(PROXY_SLOTS)) {
        const word = await readSlot(proxy, slot);
        if (!word || BigInt(word) === 0n) continue;
        const address = getAddress(slice(word, 12));
        return { isProxy: true, proxyType, implementations: [{ address, name: byAddress.get(address)?.name }] };
      }
      return { isProxy: false, proxyType: null, implementations: [] };
    } catch {
      return { proxyResolutionError: envelope('proxy_resolution_error', 'The node could not be read.') };
    }
  }

  async function select(contract: VerifiedContract, fields: string[]): Promise<Record<string, unknown>> {
    const selected: Record<string, unknown> = {};
    const compilation = Object.entries({ ...EMPTY_COMPILATION, name: contract.name }).filter(
      ([key]) => fields.includes('compilation') || fields.includes(`compilation.${key}`),
    );
    if (fields.includes('abi')) selected.abi = contract.abi;
    if (compilation.length > 0) selected.compilation = Object.fromEntries(compilation);
    if (fields.includes('proxyResolution')) selected.proxyResolution = await resolveProxy(contract.address);
    for (const field of EMPTY_FIELDS) if (fields.includes(field)) selected[field] = null;
    return selected;
  }

  return new Hono().get('/v2/contract/:chainId/:address', async (c) => {
    const { chainId, address: text } = c.req.param();
    if (chainId !== String(SANDBOX_CHAIN_ID)) return refuse(c, 'unsupported_chain', `Chain ${chainId} not found`);
    if (!isAddress(text, { strict: false })) return refuse(c, 'invalid_parameter', `Invalid address: ${text}`);
    const query = c.req.query('fields');
    const fields = query === 'all' ? ALL_FIELDS : query ? query.split(',') : [];
    const unknown = fields.find((field) => !KNOWN_FIELDS.has(field));
    if (unknown !== undefined) return refuse(c, 'invalid_parameter', `Field selector ${unknown} is not a valid field`);

    const address = getAddress(text);
    const contract = byAddress.get(address);
    if (!contract) return c.json({ match: null, creationMatch: null, runtimeMatch: null, chainId, address }, 404);
    return c.json({
      ...(await select(contract, fields)),
      matchId: String(contracts.indexOf(contract) + 1),
      match: 'match',
      creationMatch: null,
      runtimeMatch: 'match',
      verifiedAt,
      chainId,
      address,
    });
  });
}

function envelope(customCode: string, message: string): object {
  return { customCode, message, errorId: randomUUID() };
}

function refuse(c: Context, customCode: string, message: string): Response {
  return c.json(envelope(customCode, message), 400);
}
