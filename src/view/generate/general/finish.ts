// What every contract but a proven Uniswap pool needs. The app loads it as one script, with the kind classifier.
import { readsOf } from '../../../schema/evaluate.ts';
import { ACCOUNT, type DisplayField, type Kind } from '../../../schema/schema.ts';
import { kindOf } from '../../kind/kind.ts';
import { chooseTemplate } from '../../templates/choose.ts';
import { PRICED_BY_AAVE } from '../../templates/parts.ts';
import type { SchemaDraft } from '../draft.ts';
import { addGetters, type Getter, MAX_VISIBLE } from '../getters.ts';
import type { Subject } from '../subject.ts';
import { CONSTANT, readsToMake } from './calls.ts';
import { applyGlossary } from './glossary.ts';
import { applyReadings, seenValue } from './readings.ts';
import { markBorrowedTitle } from './title.ts';

const MAX_YOURS = 6;
/** With Overview, Activity, Functions and Contract, the tabs stay on the keys 1 to 8. */
const MAX_ACTION_TABS = 4;
const EVERYDAY =
  /^(swap|exchange|deposit|supply|withdraw|borrow|repay|mint|redeem|provide|remove_?liq|collect|stake|unstake|claim|send|bridge)(?!.*(fee|reserve|admin|owner|allowed|verify|callback|manager|treasury|erc20|balance))/i;
/** A getter that takes an address may be about a market or a token. These are about people. */
const PERSONAL =
  /balance|deposit|stake|earned|claim|pending|reward|debt|share|user|account|accrued|vote|lock|position/i;
const BOOKKEEPING = /[nN]once|[iI]ndex|[cC]heckpoint|Paid|Stored|[vV]ersion|^(is|has|can|min|max)[A-Z_]/;

export function kindFor(subject: Subject): Kind {
  if (subject.isConfirmed && subject.family === 'AaveV3Market') return 'lending';
  const kind = kindOf(subject.abi);
  // The classifier reads names. A template also knows its functions by selector, where bytecode gave them none.
  const lacksNames = Object.values(subject.contract?.guesses ?? {}).includes('unnamed');
  return (lacksNames && /^(other|token)$/.test(kind) && chooseTemplate(subject, kind)?.[1]) || kind;
}

export function finish(draft: SchemaDraft): void {
  const { schema } = draft;
  markBorrowedTitle(draft);
  for (const field of schema.display_fields) {
    // A dollar figure for a token that the oracle does not price would be a dash for ever.
    if (field.prominence === 'primary' && field.note?.includes(PRICED_BY_AAVE) && hasFailed(draft, field))
      Object.assign(field, { prominence: 'other', group: 'More' });
  }
  // Bridges have little in common, and the token side of a pool or a market is not all there is to it.
  const groups = new Set(schema.display_fields.map((field) => field.group));
  groups.delete('Yours');
  const isCovered = groups.size > 0 && !groups.has('Bridge') && (!groups.has('Token') || schema.kind === 'token');
  const getters = addGetters(draft, readsToMake(draft));
  applyReadings(draft, getters);
  applyGlossary(schema, getters);
  if (isCovered) return;
  unfold(draft, getters);
  addEverydayTabs(draft);
}

function hasFailed(draft: SchemaDraft, { value }: DisplayField): boolean {
  return draft.address !== undefined && readsOf(value).some((id) => draft.known.facts[id]?.ok === false);
}

/** Twelve values or fewer are all shown. Of more, those that have a unit come first, and the dull ones stay folded. */
function unfold(draft: SchemaDraft, getters: Getter[]): void {
  const isCrowded = getters.length > MAX_VISIBLE;
  const isDull = ({ field, fn, type }: Getter): boolean => {
    if (CONSTANT.test(fn.name) && field.format !== 'Address') return true;
    if (type.startsWith('bytes') && field.format === 'Raw') return true;
    const value = seenValue(draft, field);
    return hasFailed(draft, field) || value === 0n || /^(0x0{40})?$/.test(String(value));
  };
  const rank = ({ field, name }: Getter): number =>
    BOOKKEEPING.test(name) ? 4 : field.format === 'Address' ? 2 : field.format !== 'Raw' ? 0 : name[0] === '0' ? 3 : 1;
  const ranks = new Map(getters.map((getter) => [getter, rank(getter)]));
  const candidates = getters
    .filter((getter) => !isCrowded || !isDull(getter))
    .sort((a, b) => Number(ranks.get(a)) - Number(ranks.get(b)));
  const isYours = ({ read }: Getter): boolean => read.args?.[0] === ACCOUNT;
  const yours = candidates.filter(
    (getter) =>
      isYours(getter) && rank(getter) < 4 && (PERSONAL.test(getter.fn.name) || (!isCrowded && getter.type !== 'bool')),
  );
  for (const { field } of candidates.filter((getter) => !isYours(getter)).slice(0, MAX_VISIBLE))
    Object.assign(field, { prominence: 'primary', group: 'Values' });
  for (const { field } of yours.slice(0, MAX_YOURS))
    Object.assign(field, { prominence: 'primary', group: 'Yours', label: field.label.replace(' (you)', '') });
  const fields = draft.schema.display_fields;
  fields.sort((a, b) => Number(a.group === 'Yours') - Number(b.group === 'Yours'));
  if (fields.some((field) => field.group === 'Yours')) draft.schema.layout = 'TwoColumn';
}

/** Everyday writes become tabs, unless they take raw bytes, which nobody can be prompted for. */
function addEverydayTabs({ schema }: SchemaDraft): void {
  const forms = schema.action_forms;
  const labels = new Set(forms.flatMap((form) => (form.prominence === 'primary' ? form.label : [])));
  const everyday = forms.filter(
    (form) => form.prominence === 'other' && EVERYDAY.test(form.fn_name) && !/\bbytes\b/.test(form.fn_signature),
  );
  for (const form of everyday.sort((a, b) => a.fn_name.length - b.fn_name.length)) {
    if (labels.size >= MAX_ACTION_TABS || labels.has(form.label)) continue;
    labels.add(form.label);
    form.prominence = 'primary';
  }
}
