import type { Address } from 'viem';
import { parseAddress } from '../abi/address.ts';
import { parseAmount, parsePercent } from '../abi/amount.ts';
import { parseTime } from '../abi/time.ts';
import { parseLeaf } from '../abi/value.ts';
import { messageOf, SanctumError } from '../base/error.ts';
import { addressBook } from '../chain/address-book.ts';
import { sameAddress } from '../chain/calls.ts';
import type { Connection } from '../chain/connection.ts';
import { listedTokens, readTokens } from '../chain/tokens.ts';
import { findToken } from '../schema/format.ts';
import { ACCOUNT, type Token } from '../schema/schema.ts';
import type { Action, Argument } from './playbook.ts';

export interface Context {
  connection: Connection;
  account: Address;
  /** The chain's clock, in seconds. */
  now: bigint;
  /** The block to quote at, when not the latest. */
  blockNumber?: bigint;
  /** Tokens that have been read already. */
  tokens?: readonly Token[];
}

export interface Resolved {
  value: bigint | Address;
  /** The token that the value is, or is an amount of. */
  token?: Token;
  isDate?: boolean;
}

export type Scope = Record<string, Resolved | undefined>;

/** In basis points. More than this is nearly always basis points typed as a percentage. */
const MAX_SLIPPAGE = 2_000n;

type Resolver = (text: string, argument: Argument, scope: Scope, context: Context) => Resolved | Promise<Resolved>;

const RESOLVERS: Record<Argument['type'], Resolver> = {
  async token(text, _, __, { connection, tokens = [] }) {
    // A symbol means a listed token and nothing else, since any contract can claim one.
    const listed = listedTokens(connection.chain.id).find(
      ({ symbol }) => symbol.toUpperCase() === text.trim().toUpperCase(),
    );
    if (!listed && !text.trim().startsWith('0x')) throw new Error(`"${text}" is not a listed token. Give its address.`);
    const address = listed?.address ?? parseAddress(text);
    const token = listed ?? findToken(tokens, address) ?? (await readTokens(connection, [address]))[0];
    if (!token) throw new Error(`${address} does not say its decimals, so an amount of it cannot be read.`);
    return { value: token.address, token };
  },
  amount(text, { of = '' }, scope) {
    const token = scope[of]?.token as Token;
    const value = parseAmount(text, token.decimals, { exponent: false });
    if (value === 0n) throw new Error('It must be more than zero.');
    return { value, token };
  },
  integer: (text) => ({ value: parseLeaf({ type: 'uint256' }, text) as bigint }),
  slippage: (text) => ({ value: parseSlippage(text) }),
  deadline(text, _, __, { now }) {
    const value = parseTime(text, now);
    if (value <= now) throw new Error('It has already passed.');
    return { value, isDate: true };
  },
  recipient(text, _, scope, { account, connection }) {
    const value = text === ACCOUNT ? account : parseAddress(text);
    const isToken = Object.values(scope).some((other) => sameAddress(other?.token?.address, value));
    // Anyone can sweep what a router holds.
    const isProtocol = Object.values(addressBook(connection.chain.id)).some((other) => sameAddress(other, value));
    // Uniswap's routers read the first few addresses as "the sender" and "the router".
    if (BigInt(value) < 256n || isToken || isProtocol) throw new Error(`What is sent to ${value} is lost.`);
    return { value };
  },
};

export function parseSlippage(text: string): bigint {
  const basisPoints = parsePercent(text);
  if (basisPoints <= MAX_SLIPPAGE) return basisPoints;
  throw new SanctumError('invalid_amount', `Slippage is a percentage, and at most ${MAX_SLIPPAGE / 100n}.`);
}

/** Stage one: what people type becomes what contracts take. An error names its argument. */
export async function resolveArguments(
  action: Action,
  texts: Record<string, string>,
  context: Context,
): Promise<Scope> {
  const unknown = Object.keys(texts).find((name) => !Object.hasOwn(action.arguments, name));
  if (unknown) {
    throw new SanctumError(
      'unknown_argument',
      `"${unknown}" is not one of ${Object.keys(action.arguments).join(', ')}.`,
    );
  }
  const scope: Scope = {};
  for (const [name, argument] of Object.entries(action.arguments)) {
    const text = texts[name] ?? argument.default;
    if (text === undefined) throw new SanctumError('missing_argument', `${name}: it is required.`);
    try {
      scope[name] = await RESOLVERS[argument.type](text, argument, scope, context);
    } catch (error) {
      if (error instanceof SanctumError && error.code === 'rpc_unreachable') throw error;
      throw new SanctumError('invalid_argument', `${name}: ${messageOf(error)}`, { cause: error });
    }
  }
  return scope;
}
