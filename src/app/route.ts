import { createStore } from 'zustand/vanilla';
import type { Place } from '../screens/session.ts';

/** `#/<chain>/<address or ENS name>?tab=…&form=…&<parameter>=…`. Without a target it is the home screen. */
export interface Route extends Place {
  chain?: string;
  target?: string;
  /** The text of an ABI that came with the link. */
  abi?: string;
}

export function parseRoute(hash: string): Route {
  const [, path = '', query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  // URLSearchParams decodes like decodeURIComponent, but never throws.
  const [chain, target] = path.split('/').map((part) => new URLSearchParams(`_=${part}`).get('_')?.trim() || undefined);
  const { tab, form, abi, ...values } = Object.fromEntries(new URLSearchParams(query));
  return { chain, target, tab, form, abi, values: Object.keys(values).length > 0 ? values : undefined };
}

export function formatRoute({ chain, target, tab, form, abi, values }: Route): string {
  const entries = Object.entries({ tab: tab === 'overview' ? undefined : tab, form, ...values, abi });
  const query = new URLSearchParams(
    entries.filter((entry): entry is [string, string] => entry[1] !== undefined),
  ).toString();
  return `#/${[chain, target].flatMap((part) => (part ? encodeURIComponent(part) : [])).join('/')}${query && `?${query}`}`;
}

export const route = createStore<Route>(() => parseRoute(globalThis.location?.hash ?? ''));

/** The store changes at once, so that keys typed right after a move land on the new screen. */
export function go(next: Route, how: 'push' | 'replace' = 'push'): void {
  const hash = formatRoute(next);
  const isSameView = next.chain === route.getState().chain && next.target === route.getState().target;
  // Each entry counts the steps back to the screen before its view, for Backspace.
  const steps = isSameView ? history.state?.steps && history.state.steps + 1 : 1;
  if (how === 'replace') history.replaceState(history.state, '', hash);
  else if (hash !== location.hash) history.pushState({ steps }, '', hash);
  route.setState(next, true);
}

/** Leaves the open view for the screen that it was opened from, or for home if it was opened by a link. */
export function leaveView(): void {
  const steps: number | undefined = history.state?.steps;
  // Browsers keep only the last 50 entries.
  if (steps && steps < history.length) history.go(-steps);
  else go({ chain: route.getState().chain });
}

globalThis.addEventListener?.('popstate', () => route.setState(parseRoute(location.hash), true));
