import type { Abi } from 'viem';
import { isRead } from '../../abi/signature.ts';

/**
 * Whether any name matches any of the space-separated patterns. `*` stands for any letters, and `(a|b)` and `?` work
 * as in a regular expression. Case and underscores are ignored, so `addLiquidity` also finds `add_liquidity`.
 */
type Search = (patterns: string) => boolean;

/** The questions that a signal may ask of an ABI. */
export interface Clues {
  /** Functions that change state. */
  does: Search;
  /** Functions of either sort. Setters are left out of both: they say what is configured, not what is done. */
  has: Search;
  emits: Search;
  /** Parameters of the functions in `does`. Like events, they are missing from an ABI recovered from bytecode. */
  asks: Search;
  isReadOnly: boolean;
  isErc20: boolean;
  /** Users can put funds in and take them out. */
  holdsFunds: boolean;
  /** It holds, issues, trades or lends anything at all. */
  movesFunds: boolean;
}

/** Names come from strangers. Bounding them keeps a search linear in the size of the ABI. */
const LONGEST_NAME = 64;

const compiled = new Map<string, RegExp>();

function searchOf(names: string): Search {
  const text = `${names.toLowerCase().replaceAll('_', '')} `;
  return (patterns) => {
    let regex = compiled.get(patterns);
    if (!regex) {
      regex = new RegExp(` (${patterns.toLowerCase().replaceAll(' ', '|').replaceAll('*', '\\w*')}) `);
      compiled.set(patterns, regex);
    }
    return regex.test(text);
  };
}

function entryOf({ name = '' }: { name?: string }): string {
  return ` ${name.slice(0, LONGEST_NAME)}`;
}

export function cluesOf(abi: Abi): Clues {
  let [functions, verbs, events, params] = ['', '', '', ''];
  for (const item of abi) {
    if (item.type === 'event') events += entryOf(item);
    if (item.type !== 'function' || /^_?set[A-Z_]/.test(item.name)) continue;
    functions += entryOf(item);
    if (isRead(item)) continue;
    verbs += entryOf(item);
    for (const input of item.inputs) params += entryOf(input);
  }
  const does = searchOf(verbs);
  const has = searchOf(functions);
  const isErc20 = has('transfer') && has('balanceOf') && has('totalSupply allowance') && !has('ownerOf');
  const holdsFunds = does('deposit* requestDeposit') ? does('*withdraw* *redeem*') : does('mint*') && does('redeem*');
  return {
    does,
    has,
    emits: searchOf(events),
    asks: searchOf(params),
    isReadOnly: !verbs,
    isErc20,
    holdsFunds,
    movesFunds: holdsFunds || isErc20 || does('(buy|sell|mint|swap|borrow|redeem|liquidate|stake|addLiquidity)*'),
  };
}
