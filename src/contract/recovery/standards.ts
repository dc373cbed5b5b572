import { type AbiEvent, type AbiFunction, type Hex, parseAbi } from 'viem';
import { selectorOf, signatureOf, topicOf } from '../../abi/signature.ts';
import { AAVE } from './interfaces/aave.ts';
import { COMPOUND } from './interfaces/compound.ts';
import { CONTROL } from './interfaces/control.ts';
import { CURVE } from './interfaces/curve.ts';
import type { Interface } from './interfaces/interface.ts';
import { OTHERS } from './interfaces/others.ts';
import { TOKENS } from './interfaces/tokens.ts';
import { UNISWAP_V2 } from './interfaces/uniswap-v2.ts';
import { UNISWAP_V3 } from './interfaces/uniswap-v3.ts';

interface Standard {
  name: string;
  standsAlone: boolean;
  core: Hex[];
  functions: [selector: Hex, AbiFunction][];
  events: [topic: Hex, AbiEvent][];
}

/** What a standard says of a selector. Unless the code follows that standard, only the name and types are certain. */
export interface Candidate {
  fn: AbiFunction;
  isFollowed: boolean;
}

/** Code follows a standard when it has more than half of the core functions, and at least this many. */
const MIN_MATCHES = 3;

const STANDARDS = [TOKENS, CONTROL, UNISWAP_V2, UNISWAP_V3, AAVE, COMPOUND, CURVE, OTHERS].flat().map(parseInterface);

export function standardSelectors(): Hex[] {
  return [...new Set(STANDARDS.flatMap(({ functions }) => functions.map(([selector]) => selector)))];
}

/**
 * The readings of each selector, best first, and the events of the standards that the code follows. An event counts if
 * its topic is in the code, or if the code uses libraries, which may hold it instead.
 */
export function matchStandards(
  selectors: readonly Hex[],
  code: Hex,
  usesLibraries: boolean,
): { candidates: Map<Hex, Candidate[]>; events: AbiEvent[] } {
  const present = new Set(selectors);
  const ranked = STANDARDS.map((standard) => {
    const matches = standard.core.filter((selector) => present.has(selector)).length;
    const share = matches / standard.core.length;
    const isMatched = share > 0.5 && matches >= MIN_MATCHES;
    return { standard, isMatched, isFollowed: isMatched || standard.standsAlone, score: matches * share };
  }).sort((a, b) => Number(b.isFollowed) - Number(a.isFollowed) || b.score - a.score);

  const candidates = new Map<Hex, Candidate[]>();
  const events = new Map<Hex, AbiEvent>();
  for (const { standard, isMatched, isFollowed } of ranked) {
    for (const [selector, fn] of standard.functions) {
      if (present.has(selector)) candidates.set(selector, [...(candidates.get(selector) ?? []), { fn, isFollowed }]);
    }
    const mayBeElsewhere = usesLibraries && isMatched && !standard.standsAlone;
    for (const [topic, event] of isFollowed ? standard.events : []) {
      // A compiler drops a constant's leading zero bytes.
      if (!events.has(topic) && (mayBeElsewhere || code.includes(topic.slice(4)))) events.set(topic, event);
    }
  }
  return { candidates, events: [...events.values()] };
}

function parseInterface({ name, core, extra = '', standsAlone = false }: Interface): Standard {
  const lines = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);
  const declarations = lines(`${core}\n${extra}`).map((line) =>
    /^(event|struct) /.test(line) ? line : `function ${line}`,
  );
  const functions: Standard['functions'] = [];
  const events: Standard['events'] = [];
  for (const item of parseAbi(declarations)) {
    if (item.type === 'function') functions.push([selectorOf(signatureOf(item)), item]);
    if (item.type === 'event') events.push([topicOf(item), item]);
  }
  return {
    name,
    standsAlone,
    functions,
    events,
    core: functions.slice(0, lines(core).length).map(([selector]) => selector),
  };
}
