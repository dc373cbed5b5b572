import uniswapV2 from '../../playbooks/uniswap_v2.json' with { type: 'json' };
import uniswapV3 from '../../playbooks/uniswap_v3.json' with { type: 'json' };
import { SanctumError } from '../base/error.ts';
import type { AddressBook } from '../chain/address-book.ts';

export interface Argument {
  type: 'token' | 'amount' | 'integer' | 'slippage' | 'deadline' | 'recipient';
  label: string;
  /** For an amount, the argument that names its token. */
  of?: string;
  default?: string;
}

/** `$name` is a resolved argument, any other text an integer, a list a tuple or array, and a call its calldata. */
export type Template = string | Template[] | CallTemplate;

export interface CallTemplate {
  function: string;
  args: Template[];
}

export interface Route extends CallTemplate {
  contract: keyof AddressBook;
}

export interface Action {
  description: string;
  title: string;
  /** Resolved in this order. */
  arguments: Record<string, Argument>;
  /** A read whose last integer is the amount of `of` to expect. With the slippage, it gives `$minimum`. */
  quote?: Route & { of: string };
  /** The amounts that the route's contract takes from the account. */
  approvals: string[];
  /** The first whose contract is on the chain is taken. */
  routes: Route[];
}

const ACTIONS = new Map(
  [uniswapV2, uniswapV3].flatMap((playbook) => Object.entries(playbook.actions as Record<string, unknown>)),
) as Map<string, Action>;

export function findAction(name: string): Action {
  const action = ACTIONS.get(name);
  if (!action) throw new SanctumError('unknown_action', `There is no action named "${name}".`);
  return action;
}
