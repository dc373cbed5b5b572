// How an output is read when no template knows it. A rule that could misstate a figure has to be borne out by its value.
import type { Address } from 'viem';
import { apy, div, int, mul, pow10, sub } from '../../../schema/expr.ts';
import { findToken } from '../../../schema/format.ts';
import type { DisplayField, Token } from '../../../schema/schema.ts';
import { addressFrom, SECONDS_PER_YEAR } from '../../templates/kit/reads.ts';
import { inToken } from '../../templates/parts.ts';
import type { SchemaDraft } from '../draft.ts';
import { factOf } from '../facts.ts';
import type { Getter } from '../getters.ts';
import { NOT_A_DATE } from '../outputs.ts';
import { remember } from '../remember.ts';

type Reading = Partial<DisplayField> & { note: string };

const RAY = 10n ** 27n;
/** People and machinery. Asking each whether it is a token would cost most contracts a round trip. */
const NOT_A_TOKEN = /(er|or|ry|admin|gov|ance|ian|ient|tion|lock|model|feed|oracle|vault)$/i;
const MAX_NAMED = 24;

const snakeCase = remember((name) => name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase());

export function applyReadings(draft: SchemaDraft, getters: readonly Getter[]): void {
  for (const { field, name } of getters.filter(({ type }) => type === 'address')) {
    const address = seenValue(draft, field) as Address | undefined;
    if (!address || BigInt(address) === 0n) continue;
    if (findToken(draft.known.tokens, address)) draft.token(address);
    else if (!NOT_A_TOKEN.test(name) && draft.nameable.length < MAX_NAMED) draft.nameable.push(address);
  }
  const countsBlocks = [...draft.subject.functions.keys()].some((signature) => /block|voting/i.test(signature));
  for (const getter of getters) {
    const { field, type } = getter;
    if (!/^u?int\d+$/.test(type)) continue;
    const reading = field.format === 'Raw' ? readingOf(draft, getter, countsBlocks) : undefined;
    const why = reading?.note ?? NOTES[field.format];
    const note = why && field.note ? `${why} ${field.note}` : (why ?? field.note);
    Object.assign(field, reading);
    field.note = note;
  }
}

const NOTES: Partial<Record<DisplayField['format'], string>> = {
  Raw: 'Shown as the contract gives it: nothing says for certain what it counts, or at what scale.',
  Date: 'Its name says that it is a time.',
  Token: 'The interface that this contract follows counts it in this token.',
};

/** What the field was while the view was opening, unless that depends on the account. */
export function seenValue({ known, schema }: SchemaDraft, { value }: DisplayField): unknown {
  if (!('read' in value)) return undefined;
  const values = factOf(known.facts, value.read.trim(), schema.reads[value.read]?.returns ?? '');
  const seen = value.at.reduce<unknown>((part, index) => (part as unknown[] | undefined)?.[index], values);
  return typeof seen === 'number' ? BigInt(seen) : seen;
}

function readingOf(draft: SchemaDraft, { field, name }: Getter, countsBlocks: boolean): Reading | undefined {
  const { value } = field;
  const seen = seenValue(draft, field);
  const isWithin = (least: bigint, most: bigint): boolean => typeof seen === 'bigint' && seen >= least && seen <= most;
  const words = snakeCase(name);

  if (
    /(^|_)(time(_|$)|(at|unix|date|finish|start|end|until|updated?|rho|activation|report|checkpoint|clock)$)/.test(
      words,
    ) &&
    !NOT_A_DATE.test(name) &&
    isWithin(1_430_000_000n, 4_100_000_000n)
  )
    return { format: 'Date', note: 'Its name and its size both say that it is a time.' };
  if (/(^|_)(duration|period|delay|cooldown|window|interval|timeout|time|seconds)$/.test(words)) {
    // Days of 12-second blocks are whole hours too: a week of them is 14. Few are whole days, or divide one.
    const isHours = !countsBlocks && isWithin(1n, 10n ** 9n) && isRound(seen as bigint);
    if (words.endsWith('_seconds') && !/per_/.test(words))
      return { format: 'Duration', note: 'Its name says seconds.' };
    if (isHours)
      return { format: 'Duration', note: 'Read as seconds: it is whole hours, and nothing here counts blocks.' };
  }
  if (/(^|_)(bps|bips|basis_points)$/.test(words) && isWithin(0n, 10_000n))
    return { format: 'Percent', value: div(value, pow10(4)), note: 'Its name says basis points.' };
  if (/(factor|fee|share|incentive)_mantissa$/.test(words) && isWithin(0n, 2n * 10n ** 18n))
    return { format: 'Percent', value: div(value, pow10(18)), note: 'A mantissa has 18 decimals.' };
  if (/^[ds]sr$/.test(name) && isWithin(RAY, RAY + 10n ** 20n)) {
    const yearly = mul(sub(div(value, int(RAY)), int(1)), int(SECONDS_PER_YEAR));
    const note = 'A growth factor for each second, with 27 decimals, compounded for a year.';
    return { format: 'Percent', suffix: 'APY', value: apy(yearly), note };
  }
  if (/(^|_)id$/.test(words)) return { format: 'Id', note: 'Its name says that it is an identifier.' };
  const token = tokenNamedBy(draft, words);
  return token && { ...inToken(token.address), note: `Its name says that it is an amount of ${token.symbol}.` };
}

function isRound(seconds: bigint): boolean {
  return seconds % 86_400n === 0n || (seconds % 3_600n === 0n && 86_400n % seconds === 0n);
}

/** Some contracts keep every amount at 18 decimals, so only for such a token is the scale certain either way. */
function tokenNamedBy(draft: SchemaDraft, words: string): Token | undefined {
  if (words === 'total_assets') return draft.token(addressFrom(draft, 'asset'));
  const side = /^_?reserve([01])$/.exec(words)?.[1];
  if (side) return draft.token(addressFrom(draft, `token${side}`));
  const [, total, held] =
    /^(?:get_)?(?:total_([a-z]+?)_?(?:staked|deposited|locked)|([a-z]+?)_?(?:balance|reserve))$/.exec(words) ?? [];
  const matches = draft.schema.tokens.filter(({ symbol }) => symbol.toLowerCase() === (total ?? held));
  return matches.length === 1 && matches[0]?.decimals === 18 ? matches[0] : undefined;
}
