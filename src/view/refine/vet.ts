// Cuts a model's delta down to what it may change. It runs whenever a delta is applied, since the schema can have
// gained a descriptor or a warning since the model was asked.
import { listedTokens } from '../../chain/tokens.ts';
import { findToken } from '../../schema/format.ts';
import type { DisplayField, Format, FormParam, ViewSchema } from '../../schema/schema.ts';
import type { Delta, FieldChange, FormChange } from './delta.ts';
import {
  type AnyForm,
  isOwn,
  MORE,
  mayChart,
  mayRegroup,
  mayRelabelField,
  mayRelabelForm,
  mayRelabelParam,
  mayRetitle,
  paramsOf,
  RECIPIENT,
  YOURS,
} from './open-to-change.ts';
import { isFairLabel, type Subject, wordsOf } from './wording.ts';

interface Context {
  schema: ViewSchema;
  symbols: string[];
}

export const MAX_SPARKLINES = 4;
/** "(you)" says whose figure it is, and "?" that its name is a guess. */
const MARKS = /( \(you\))?( \?)?$/;
const UNIT_WORDS: Partial<Record<Format, string>> = { Usd: 'USD $ dollars', Percent: '% percent percentage' };

export function vetDelta(schema: ViewSchema, delta: Delta): Delta {
  const listed = schema.contract ? listedTokens(schema.contract.chain_id) : [];
  const context = { schema, symbols: [...schema.tokens, ...listed].map((token) => token.symbol) };
  return {
    title: vetTitle(delta.title, context),
    fields: vetFields(delta.fields ?? [], context),
    forms: vetForms(delta.forms ?? [], context),
  };
}

function vetTitle(title: string | undefined, { schema, symbols }: Context): string | undefined {
  if (!title || title === schema.title || !mayRetitle(schema)) return undefined;
  const units = schema.tokens.map((token) => token.symbol);
  const dropsToken = units.some((symbol) => schema.title.includes(symbol) && !title.includes(symbol));
  const posesAsToken = symbols.some((symbol) => isSame(symbol, title));
  // The digits in "V3" and "3pool" are no figures.
  const digits = title.match(/\bV\d\b|\b\dpool\b/gi) ?? [];
  const isFair = isFairLabel(title, { names: [schema.title, ...digits], units, symbols });
  return isFair && !dropsToken && !posesAsToken ? title : undefined;
}

function vetFields(changes: readonly FieldChange[], { schema, symbols }: Context): FieldChange[] {
  const fields = schema.display_fields;
  const granted: FieldChange[] = [];
  for (const field of fields) {
    const asked = changes.find((change) => change.id === field.id);
    if (!asked) continue;
    const others = [...fields.filter((other) => other !== field), ...granted].flatMap(({ label }) => label ?? []);
    const subject = { names: [field.label, field.id], units: unitsOf(field, schema), others, symbols };
    const label = mayRelabelField(field) ? fair(asked.label?.replace(MARKS, ''), subject) : undefined;
    const hasRoom = granted.filter((change) => change.sparkline).length < MAX_SPARKLINES;
    const change = {
      label: changed(label && label + field.label.match(MARKS)?.[0], field.label),
      group: changed(vetGroup(asked.group, field, { schema, symbols }), field.group),
      sparkline: (asked.sparkline && hasRoom && mayChart(field, schema)) || undefined,
    };
    if (change.label || change.group || change.sparkline) granted.push({ id: field.id, ...change });
  }
  return granted;
}

function vetGroup(group: string | undefined, field: DisplayField, { schema, symbols }: Context): string | undefined {
  if (!group || !mayRegroup(field, schema) || isSame(group, YOURS) || isSame(group, MORE)) return undefined;
  const members = schema.display_fields.filter((other) => isSame(other.group, group));
  // A group of nothing but the user's figures is theirs, whatever it is called.
  if (members.length > 0 && members.every((other) => isOwn(other, schema))) return undefined;
  return fair(group, { names: [field.group, field.label], units: unitsOf(field, schema), symbols });
}

function unitsOf(field: DisplayField, schema: ViewSchema): string[] {
  const tokens = [field.token, field.per].flatMap((token) => findToken(schema.tokens, token)?.symbol ?? []);
  return [...tokens, UNIT_WORDS[field.format] ?? '', isOwn(field, schema) ? 'you your' : ''];
}

function vetForms(changes: readonly FormChange[], context: Context): FormChange[] {
  const forms = [...context.schema.action_forms, ...context.schema.query_forms];
  const granted: FormChange[] = [];
  for (const form of forms) {
    const asked = changes.find((change) => change.signature === form.fn_signature);
    if (!asked) continue;
    const rivals = [...forms.filter((other) => other.fn_name !== form.fn_name), ...context.schema.playbook_forms];
    const others = [...rivals, ...granted].flatMap(({ label }) => label ?? []);
    const subject = { names: [form.label, form.fn_name], others, symbols: context.symbols };
    const isAllowed = mayRelabelForm(form) && keepsVerb(asked.label ?? '', form);
    const label = isAllowed ? changed(fair(asked.label, subject), form.label) : undefined;
    const params = vetParams(asked.params ?? [], form, context);
    if (label || params.length > 0) granted.push({ signature: form.fn_signature, label, params });
  }
  return granted;
}

/** A write's label heads its review, so `approve` must not become "Claim rewards". */
function keepsVerb(label: string, form: AnyForm): boolean {
  return 'outputs' in form || wordsOf(label)[0] === wordsOf(form.label)[0];
}

type ParamChanges = NonNullable<FormChange['params']>;

function vetParams(changes: ParamChanges, form: AnyForm, { schema, symbols }: Context): ParamChanges {
  const all = paramsOf(form);
  const value: FormParam[] = 'value' in form && form.value ? [form.value] : [];
  const granted: ParamChanges = [];
  for (const { path, param } of all) {
    const asked = changes.find((change) => change.path === path)?.label;
    if (!asked || !mayRelabelParam(param, form) || isSame(asked, RECIPIENT)) continue;
    const siblings = all.map((other) => other.param).filter((other) => other !== param);
    const others = [...siblings, ...value, ...granted].flatMap(({ label }) => label ?? []);
    const units = [findToken(schema.tokens, param.meaning.token)?.symbol ?? '', param.meaning.base ?? ''];
    const label = changed(fair(asked, { names: [param.label, param.name], units, others, symbols }), param.label);
    if (label) granted.push({ path, label });
  }
  return granted;
}

function fair(label: string | undefined, subject: Subject): string | undefined {
  return label && isFairLabel(label, subject) ? label : undefined;
}

function changed(label: string | undefined, before: string): string | undefined {
  return label === before ? undefined : label;
}

function isSame(a: string, b: string): boolean {
  return wordsOf(a).join('') === wordsOf(b).join('');
}
