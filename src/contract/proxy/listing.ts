import { type Address, decodeAbiParameters, type Hex, keccak256, stringToBytes } from 'viem';
import { readCall } from '../../evm/node-state.ts';
import type { Pointer } from '../contract.ts';
import type { Start } from './layer.ts';

/** ERC-2535's `facets()`. */
const FACETS = '0x7a0ed627';
const FACET_LIST = [{ type: 'tuple[]', components: [{ type: 'address' }, { type: 'bytes4[]' }] }] as const;

/** What routers log when their table changes: ERC-2535, ERC-1538, and the routers of 0x and Pendle. */
const TABLE_EVENTS = [
  'DiamondCut((address,uint8,bytes4[])[],address,bytes)',
  'FunctionUpdate(bytes4,address,address,string)',
  'ProxyFunctionUpdated(bytes4,address,address)',
  'SelectorToFacetSet(bytes4,address)',
];
/** A search of all history is refused at once by most nodes, and slow on the rest. */
const LOG_PATIENCE_MS = 1_500;

/** A diamond's own list of routes, with the read that notices any cut. */
export async function askLoupe({
  connection,
  address,
}: Start): Promise<{ routes: Map<Hex, Address>; pointer: Pointer } | undefined> {
  const answer = await readCall(connection.rpc, { from: address, to: address, data: FACETS });
  if (!answer) return undefined;
  const routes = new Map<Hex, Address>();
  try {
    for (const [facet, selectors] of decodeAbiParameters(FACET_LIST, answer)[0]) {
      for (const selector of selectors) routes.set(selector, facet.toLowerCase() as Address);
    }
  } catch {
    return undefined;
  }
  return routes.size > 0 ? { routes, pointer: { address, data: FACETS, value: keccak256(answer) } } : undefined;
}

/** Selectors worth trying on a router with no list: those that it has logged, and those of the bundled interfaces. */
export async function guessSelectors(start: Start): Promise<Hex[]> {
  const [logged, { standardSelectors }] = await Promise.all([
    loggedSelectors(start),
    import('../recovery/standards.ts'),
  ]);
  return [...logged, ...standardSelectors()];
}

async function loggedSelectors({ connection, address }: Start): Promise<Hex[]> {
  const topics = [TABLE_EVENTS.map((signature) => keccak256(stringToBytes(signature)))];
  const search = connection.rpc
    .request<{ topics: Hex[]; data: Hex }[]>({
      method: 'eth_getLogs',
      params: [{ address, topics, fromBlock: '0x0', toBlock: 'latest' }],
    })
    .catch(() => []);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const patience = new Promise<never[]>((resolve) => {
    timer = setTimeout(resolve, LOG_PATIENCE_MS, []);
  });
  const logs = await Promise.race([search, patience]).finally(() => clearTimeout(timer));
  const words = logs.flatMap((log) => [...log.topics, log.data].flatMap((hex) => hex.slice(2).match(/.{64}/g) ?? []));
  return words.filter((word) => /^.{8}0{56}$/.test(word)).map((word) => `0x${word.slice(0, 8)}` as const);
}
