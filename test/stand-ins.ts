import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Abi } from 'viem';
import type { Services } from '../src/contract/contract.ts';

export type ServiceName = 'sourcify' | 'etherscan' | 'signatures';
export type Reply = [status: number, body: unknown];

/** Loopback imitations of the three services, with their published reply shapes. */
export interface StandIns {
  services: Required<Services>;
  /** By lower-case address. */
  sourcify: Map<string, { name: string; abi: Abi }>;
  etherscan: Map<string, { name: string; abi: Abi }>;
  signatures: Map<string, string[]>;
  /** Runs before a service answers. It can hold the answer up, or give another. */
  before: Partial<Record<ServiceName, () => Reply | undefined | Promise<Reply | undefined>>>;
  requests: { service: ServiceName; url: URL; at: number }[];
  stop(): Promise<void>;
}

const KEY = 'GOODKEY7Q2M9X4ZP';

export async function startStandIns(): Promise<StandIns> {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? '', origin);
    const service = url.pathname.split('/')[1] as ServiceName;
    standIns.requests.push({ service, url, at: performance.now() });
    const [status, body] = (await standIns.before[service]?.()) ?? answer(standIns, service, url);
    response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const standIns: StandIns = {
    services: {
      sourcify: `${origin}/sourcify`,
      signatures: `${origin}/signatures`,
      etherscan: { url: `${origin}/etherscan`, key: KEY },
    },
    sourcify: new Map(),
    etherscan: new Map(),
    signatures: new Map(),
    before: {},
    requests: [],
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
  return standIns;
}

export function etherscanError(reason: string): Reply {
  return [200, { status: '0', message: 'NOTOK', result: reason }];
}

function answer(standIns: StandIns, service: ServiceName, { pathname, searchParams }: URL): Reply {
  if (service === 'sourcify') {
    const known = standIns.sourcify.get(pathname.slice(-42).toLowerCase());
    return known
      ? [200, { match: 'match', abi: known.abi, compilation: { name: known.name } }]
      : [404, { match: null }];
  }
  if (service === 'etherscan') {
    const key = searchParams.get('apikey');
    if (key !== KEY) return etherscanError(`Invalid API Key (${key})`);
    const known = standIns.etherscan.get(searchParams.get('address')?.toLowerCase() ?? '');
    const ABI = known ? JSON.stringify(known.abi) : 'Contract source code not verified';
    return [200, { status: '1', message: 'OK', result: [{ ABI, ContractName: known?.name ?? '' }] }];
  }
  const entries = (searchParams.get('function') ?? '').split(',').map((selector) => {
    const names = standIns.signatures.get(selector);
    return [selector, names?.map((name) => ({ name, filtered: false, hasVerifiedContract: false })) ?? null];
  });
  return [200, { ok: true, result: { function: Object.fromEntries(entries), event: {} } }];
}
