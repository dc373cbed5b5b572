// Which parts of a schema a model has a say in. The prompt offers only these, and a reply is held to them.
import { readsOf } from '../../schema/evaluate.ts';
import {
  ACCOUNT,
  type ActionForm,
  type DisplayField,
  type FormParam,
  type QueryForm,
  type ViewSchema,
} from '../../schema/schema.ts';
import { labelOf } from '../generate/labels.ts';

export type AnyForm = ActionForm | QueryForm;

export const YOURS = 'Yours';
/** The group of the fields that are folded away. */
export const MORE = 'More';
/** The review warns of a lost transfer by this label, so a model neither gives nor takes it. */
export const RECIPIENT = 'Recipient';

/** The figure is about the user's account. */
export function isOwn({ group, value }: DisplayField, { reads }: ViewSchema): boolean {
  return (
    group === YOURS ||
    readsOf(value).some((id) => reads[id]?.caller === 'required' || reads[id]?.args?.includes(ACCOUNT))
  );
}

/** A factory has proved what the contract is, which a model can only guess. */
export function mayRetitle(schema: ViewSchema): boolean {
  return schema.classified_by !== 'factory';
}

/** A name for a bare selector would be made up, and a review's words are not a model's to choose. */
export function mayRelabelField(field: DisplayField): boolean {
  return !field.in_review && !field.label.startsWith('0x');
}

export function mayRegroup(field: DisplayField, schema: ViewSchema): boolean {
  return field.prominence === 'primary' && !isOwn(field, schema);
}

/** A chart outlives a change of account, so the user's own figures get none. */
export function mayChart(field: DisplayField, schema: ViewSchema): boolean {
  const isNumber = !['Date', 'Address', 'Flag', 'Text'].includes(field.format);
  return field.widget === 'FlashNumbers' && isNumber && mayRegroup(field, schema);
}

/** A label that is not simply the function's name was chosen by a template or a descriptor. Tabs' labels are in links. */
export function mayRelabelForm(form: AnyForm): boolean {
  const isTab = 'prominence' in form && form.prominence === 'primary';
  const isDescribed = paramsOf(form).some(({ param }) => param.meaning.evidence === 'descriptor');
  return isNamedHonestly(form) && !isTab && !isDescribed && form.label === labelOf(form.fn_name);
}

export function mayRelabelParam(param: FormParam, form: AnyForm): boolean {
  const isDefault = param.name ? param.label === labelOf(param.name) : /^Argument \d+$/.test(param.label);
  const isChosen = param.meaning.evidence === 'template' || param.meaning.evidence === 'descriptor';
  return isNamedHonestly(form) && isDefault && !isChosen && param.label !== RECIPIENT;
}

/** A model goes by names, so it has nothing true to add where a function has none, or belies its own. */
function isNamedHonestly(form: AnyForm): boolean {
  return form.guess !== 'unnamed' && !('warnings' in form && form.warnings?.length);
}

/** Every parameter and member of a tuple, with its path. */
export function paramsOf({ params }: Pick<AnyForm, 'params'>, prefix = ''): { path: string; param: FormParam }[] {
  return params.flatMap((param, index) => [
    { path: `${prefix}${index}`, param },
    ...paramsOf({ params: param.components ?? [] }, `${prefix}${index}.`),
  ]);
}
