import { absolute, add, compare, divide, isRatio, multiply, type Ratio, ratio, subtract } from './ratio.ts';
import type { Expr, Operation } from './schema.ts';

export type Value = Ratio | string | boolean | readonly Value[];

/** Unknown, failed and zero are three things: the first two carry their reason. */
export type Result = { ok: true; value: Value } | { ok: false; reason: string };

export type Answers = Readonly<
  Record<string, { ok: true; values: readonly unknown[]; data?: string } | { ok: false; reason: string } | undefined>
>;

const SECONDS_PER_YEAR = 31_536_000n;
const FIXED_ONE = 10n ** 36n;
/** A yearly rate past 2,000% compounds to billions of percent, and means that the scale was misread. */
const MAX_YEARLY_RATE = ratio(20n);

const NOT_A_NUMBER: Result = { ok: false, reason: 'It is not a number.' };

type Outcome = Ratio | { reason: string };

const OPERATIONS: Partial<Record<Operation, (...operands: Ratio[]) => Outcome>> = {
  add: (...terms) => terms.reduce(add, ratio(0n)),
  sub: (a, b) => subtract(a, b),
  mul: (...factors) => factors.reduce(multiply),
  div: (a, b) => (b.n === 0n ? { reason: 'It is a ratio, and what it is measured against is zero.' } : divide(a, b)),
  min: (...values) => values.reduce((a, b) => (compare(a, b) <= 0 ? a : b)),
  abs: (a) => absolute(a),
  nonzero: (a) => (a.n === 0n ? { reason: 'Its source answers zero, which means that it has no figure.' } : a),
  apy: (apr) =>
    compare(absolute(apr), MAX_YEARLY_RATE) > 0 ? { reason: 'The rate is too high to be real.' } : compound(apr),
};

export function evaluate(expr: Expr, answers: Answers): Result {
  if ('int' in expr) return { ok: true, value: ratio(BigInt(expr.int)) };
  if ('text' in expr) return { ok: true, value: expr.text };
  if ('read' in expr) return pick(answers[expr.read], expr.at);
  const results = expr.of.map((operand) => evaluate(operand, answers));
  const values = results.flatMap((result) => (result.ok ? [result.value] : []));
  const failure = results.find((result) => !result.ok);
  const [test = NOT_A_NUMBER, ...branches] = results;
  if (expr.op === 'first') return results.find((result) => result.ok) ?? test;
  if (!test.ok) return test;
  if (expr.op === 'list') return { ok: true, value: values };
  if (expr.op === 'unknown') return { ok: false, reason: String(test.value) };
  // Only the branch that is taken has to have a value.
  if (expr.op === 'ifNegative') return branches[isRatio(test.value) && test.value.n < 0n ? 0 : 1] ?? NOT_A_NUMBER;
  if (expr.op === 'choose') {
    const index = Number(isRatio(test.value) ? test.value.n / test.value.d : test.value);
    return branches[index] ?? { ok: false, reason: `The answer, ${index}, has no known meaning.` };
  }
  if (failure) return failure;
  const operate = OPERATIONS[expr.op];
  if (!operate || !values.every(isRatio) || values.length < operate.length) return NOT_A_NUMBER;
  const outcome = operate(...values);
  return 'reason' in outcome ? { ok: false, ...outcome } : { ok: true, value: outcome };
}

/** The number that an expression gives, if it gives one. */
export function evaluateNumber(expr: Expr, answers: Answers): Ratio | undefined {
  const result = evaluate(expr, answers);
  return result.ok && isRatio(result.value) ? result.value : undefined;
}

/** The ids of the reads that expressions depend on. */
export function readsOf(...exprs: Expr[]): string[] {
  const ids = exprs.flatMap((expr) => ('read' in expr ? [expr.read] : 'op' in expr ? readsOf(...expr.of) : []));
  return [...new Set(ids)];
}

/** A decoded ABI value, in which tuples are lists, as a value that formats understand. */
export function toValue(decoded: unknown): Value {
  if (typeof decoded === 'bigint' || typeof decoded === 'number') return ratio(BigInt(decoded));
  if (Array.isArray(decoded)) return decoded.map(toValue);
  return typeof decoded === 'boolean' ? decoded : String(decoded);
}

function pick(answer: Answers[string], path: readonly number[]): Result {
  if (!answer) return { ok: false, reason: 'It has not been read yet.' };
  if (!answer.ok) return answer;
  const found = path.reduce<unknown>(
    (value, index) => (Array.isArray(value) ? value[index] : undefined),
    answer.values,
  );
  return found === undefined
    ? { ok: false, reason: 'The answer has no such part.' }
    : { ok: true, value: toValue(found) };
}

/** (1 + apr / seconds)^seconds − 1, by squaring in fixed point. */
function compound(apr: Ratio): Ratio {
  let base = FIXED_ONE + (apr.n * FIXED_ONE) / (apr.d * SECONDS_PER_YEAR);
  let growth = FIXED_ONE;
  for (let exponent = SECONDS_PER_YEAR; exponent > 0n; exponent >>= 1n) {
    if (exponent & 1n) growth = (growth * base) / FIXED_ONE;
    base = (base * base) / FIXED_ONE;
  }
  return ratio(growth - FIXED_ONE, FIXED_ONE);
}
