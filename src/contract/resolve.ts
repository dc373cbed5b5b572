import type { Address, Hex } from 'viem';
import type { Connection } from '../chain/connection.ts';
import { assemble, type Part } from './assemble.ts';
import { scan } from './bytecode.ts';
import type { Contract, Services } from './contract.ts';
import { findRoute, type Route } from './proxy/route.ts';
import { type Inquiry, openInquiry } from './sources/inquiry.ts';

/** How long a service may hold up a view that can be improved later, and a command that gets one answer. */
const GRACE_MS = 1_500;
const ONE_SHOT_GRACE_MS = 4_000;
/** In hex digits. OpenZeppelin's transparent proxy, the longest such, has about 1,200 bytes. */
const PLAIN_PROXY_LENGTH = 5_000;

export interface ResolveOptions {
  services: Services;
  /** Selectors to try on a router that cannot list its functions, such as those of a pasted ABI. */
  hints?: readonly Hex[];
  /** The caller has an ABI of its own, so none is recovered from bytecode. */
  hasAbi?: boolean;
  /** Called at most once, after the promise has resolved, when a slow service has answered after all. */
  onBetter?(contract: Contract): void;
}

/** Finds the code behind an address, and its ABI. The first requests have started by the time this returns. */
export async function resolveContract(
  connection: Connection,
  address: Address,
  { services, hints = [], hasAbi, onBetter }: ResolveOptions,
): Promise<Contract> {
  const own = address.toLowerCase() as Address;
  const inquiry = openInquiry(services, connection.chain.id, onBetter ? GRACE_MS : ONE_SHOT_GRACE_MS);
  let improving: Promise<unknown> | undefined;
  try {
    inquiry.verified(own);
    const route = await findRoute(connection, own, inquiry, hints);
    const contract = await describe(connection, route, inquiry, hasAbi);
    if (onBetter && contract.isProvisional) {
      improving = inquiry.settled().then(async () => {
        // The contract in hand still stands if the node fails now.
        const better =
          inquiry.takeNews() && (await describe(connection, route, inquiry, hasAbi).catch(() => undefined));
        if (better) setTimeout(onBetter, 0, better);
      });
    }
    return contract;
  } finally {
    if (improving) improving.finally(inquiry.close);
    else inquiry.close();
  }
}

async function describe(connection: Connection, route: Route, inquiry: Inquiry, hasAbi = false): Promise<Contract> {
  const parts = await Promise.all(
    route.layers.map(async (layer, index): Promise<Part> => {
      const { selectors } = scan(layer.code);
      // Explorers answer for a clone or a delegated account with the ABI of its target, which may since have changed.
      const isBare =
        layer.code === '0x' || (!selectors.length && /clone|7702/.test(route.layers[index + 1]?.hop?.kind ?? ''));
      const verified = isBare ? undefined : await inquiry.verified(layer.address);
      if (verified) return { ...layer, ...verified };
      // A short proxy with no dispatcher has nothing to recover, which spares loading the analyser.
      const isPlain = layer.passed && layer.code.length < PLAIN_PROXY_LENGTH && !selectors.length;
      if (isBare || isPlain || hasAbi) return { ...layer, abi: [], source: 'bytecode' };
      const { recover } = await import('./recovery/recover.ts');
      return { ...layer, source: 'bytecode', ...(await recover(connection, route.layers[0].address, layer, inquiry)) };
    }),
  );
  // An answer came while another part was being recovered.
  if (inquiry.takeNews()) return describe(connection, route, inquiry, hasAbi);
  return assemble(connection.chain.id, route, parts, inquiry.notes());
}
