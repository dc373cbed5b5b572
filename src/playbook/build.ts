import { type AbiFunction, type Address, parseAbiItem } from 'viem';
import { canonicalType, signatureOf } from '../abi/signature.ts';
import { SanctumError } from '../base/error.ts';
import { addressBook } from '../chain/address-book.ts';
import { ask } from '../chain/query.ts';
import { planApprovals } from '../plan/approvals.ts';
import { type Hints, type Line, type Plan, type Step, stepOf } from '../plan/plan.ts';
import { exact } from '../schema/decimal.ts';
import { exactAmount } from '../schema/format.ts';
import type { Token } from '../schema/schema.ts';
import { type Action, type CallTemplate, findAction, type Route, type Template } from './playbook.ts';
import { type Context, resolveArguments, type Scope } from './resolve.ts';

export interface Quote {
  token: Token;
  expected: bigint;
  minimum: bigint;
  /** In basis points. */
  slippage: bigint;
}

/** An action with human arguments becomes ordered, unsigned transactions. Nothing here signs. */
export async function buildAction(
  name: string,
  texts: Record<string, string>,
  context: Context,
): Promise<Plan & { quote?: Quote }> {
  const { connection, account } = context;
  const action = findAction(name);
  const scope = await resolveArguments(action, texts, context);
  const { route, to } = routeOn(action.routes, context);
  const tokens = [...new Set(Object.values(scope).flatMap((resolved) => resolved?.token ?? []))];
  const needs = action.approvals.map((amount) => ({
    token: scope[amount]?.token?.address as Address,
    amount: scope[amount]?.value as bigint,
    spender: to,
  }));
  const [quote, approvals] = await Promise.all([
    readQuote(action, scope, context),
    planApprovals(connection, account, needs, tokens),
  ]);
  if (quote) scope.minimum = { value: quote.minimum, token: quote.token };
  const title = action.title.replace(/\$(\w+)/g, (_, argument: string) => {
    const { value, token } = scope[argument] ?? {};
    return typeof value === 'bigint' ? exactAmount(value, token) : (token?.symbol ?? String(value));
  });
  return {
    ...{ chainId: connection.chain.id, account, title, tokens, quote, errors: [], cautions: [] },
    steps: [...approvals, encode(route, scope, { to, label: title, tokens })],
    moves: tokens.map((token) => token.address),
    terms: quote ? [minimumTerm(quote.minimum, quote.token, quote.slippage)] : [],
  };
}

/** What the action would give now. It needs no account. */
export async function quoteAction(
  name: string,
  texts: Record<string, string>,
  context: Context,
): Promise<Quote | undefined> {
  const action = findAction(name);
  return readQuote(action, await resolveArguments(action, texts, context), context);
}

export function lessSlippage(expected: bigint, basisPoints: bigint): bigint {
  const minimum = (expected * (10_000n - basisPoints)) / 10_000n;
  if (minimum > 0n) return minimum;
  throw new SanctumError('no_quote', 'The amount is so small that nothing would be received.');
}

export function minimumTerm(minimum: bigint, token: Omit<Token, 'address'> | undefined, basisPoints: bigint): Line {
  return { label: 'At least', text: `${exactAmount(minimum, token)}, with ${exact(basisPoints, 2)}% slippage` };
}

async function readQuote({ quote }: Action, scope: Scope, context: Context): Promise<Quote | undefined> {
  if (!quote) return undefined;
  const fn = functionOf(quote);
  const { to } = routeOn([quote], context);
  const args = quote.args.map((template) => fill(template, scope, () => '0x'));
  const returns = fn.outputs.map(canonicalType).join(',');
  const { answers } = await ask(context.connection, [{ to, fn: signatureOf(fn), returns, args }], context.blockNumber);
  const [answer = { ok: false, reason: '' } as const] = answers;
  if (!answer.ok) throw new SanctumError('no_quote', `There is no quote for this trade. ${answer.reason}`);
  const expected = answer.values.flat().at(-1) as bigint;
  const slippage = scope.slippage?.value as bigint;
  return { token: scope[quote.of]?.token as Token, expected, slippage, minimum: lessSlippage(expected, slippage) };
}

/** Stage two: resolved values become calldata. */
function encode(call: CallTemplate, scope: Scope, about: { to: Address; label: string; tokens: Token[] }): Step {
  const inner: Step[] = [];
  const values = call.args.map((template) =>
    fill(template, scope, (nested) => {
      const step = encode(nested, scope, about);
      inner.push(step);
      return step.data;
    }),
  );
  const step = stepOf({ ...about, fn: functionOf(call), values, hints: hintsOf(call.args, scope) });
  // A call inside another is shown decoded, in place of its bytes.
  const args = step.args.flatMap((line) => {
    const nested = inner.find(({ data }) => data === line.text);
    return nested ? [{ label: line.label, text: nested.signature }, ...nested.args] : line;
  });
  return { ...step, args };
}

function fill(template: Template, scope: Scope, encodeNested: (call: CallTemplate) => string): unknown {
  if (Array.isArray(template)) return template.map((part) => fill(part, scope, encodeNested));
  if (typeof template !== 'string') return encodeNested(template);
  return template.startsWith('$') ? scope[template.slice(1)]?.value : BigInt(template);
}

function hintsOf(templates: Template[], scope: Scope, prefix = ''): Hints {
  const hints = templates.map((template, index): Hints => {
    if (Array.isArray(template)) return hintsOf(template, scope, `${prefix}${index}.`);
    const resolved = typeof template === 'string' ? scope[template.slice(1)] : undefined;
    return { [prefix + index]: resolved?.isDate ? 'date' : { token: resolved?.token } };
  });
  return Object.assign({}, ...hints);
}

function functionOf(call: CallTemplate): AbiFunction {
  return parseAbiItem<string>(`function ${call.function}`) as AbiFunction;
}

function routeOn(routes: Route[], { connection: { chain } }: Context): { route: Route; to: Address } {
  const book = addressBook(chain.id);
  for (const route of routes) {
    const to = book[route.contract];
    if (to) return { route, to };
  }
  throw new SanctumError('unsupported_chain', `This action is not available on ${chain.name}.`);
}
