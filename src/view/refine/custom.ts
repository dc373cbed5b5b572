// The user's own copy of a view: what they changed, kept apart from the schema so that it survives a new one.
import * as z from 'zod/mini';
import type { DisplayField, ViewSchema } from '../../schema/schema.ts';
import { MORE } from './open-to-change.ts';

export interface FieldEdit {
  id: string;
  label?: string;
  group?: string;
  hidden?: boolean;
}

/** Ids that the schema no longer has are ignored, and kept, since an upgrade or another ABI can bring them back. */
export interface Custom {
  title?: string;
  fields?: FieldEdit[];
  /** Field ids. Those that are not listed follow. */
  order?: string[];
}

export interface Row {
  field: DisplayField;
  isHidden: boolean;
}

const text = z.optional(z.string());

export const customShape: z.ZodMiniType<Custom> = z.object({
  title: text,
  fields: z.optional(z.array(z.object({ id: z.string(), label: text, group: text, hidden: z.optional(z.boolean()) }))),
  order: z.optional(z.array(z.string())),
});

export function isEmptyCustom({ title, fields, order }: Custom): boolean {
  return !title && !fields?.length && !order?.length;
}

/** Applied after the model's delta, which it outranks. A hidden field that reviews show is folded away instead. */
export function applyCustom(schema: ViewSchema, custom: Custom): ViewSchema {
  if (isEmptyCustom(custom)) return schema;
  const display_fields = rowsOf(schema, custom).flatMap(({ field, isHidden }) =>
    !isHidden ? field : field.in_review ? movedTo(field, MORE) : [],
  );
  return { ...schema, title: custom.title || schema.title, display_fields };
}

/** Every field as edited, hidden ones too, in the order of the screen: group by group, and the folded ones last. */
export function rowsOf(schema: ViewSchema, custom: Custom): Row[] {
  const edits = new Map(custom.fields?.map((edit) => [edit.id, edit]));
  const places = new Map(custom.order?.map((id, index) => [id, index]));
  const placeOf = ({ id }: DisplayField): number => places.get(id) ?? custom.order?.length ?? 0;
  const groups = new Map<string, Row[]>();
  for (const original of schema.display_fields.toSorted((a, b) => placeOf(a) - placeOf(b))) {
    const edit = edits.get(original.id);
    const field = { ...(edit?.group ? movedTo(original, edit.group) : original), label: edit?.label || original.label };
    const rows = groups.get(groupOf(field)) ?? [];
    rows.push({ field, isHidden: edit?.hidden === true });
    groups.set(groupOf(field), rows);
  }
  return [...groups].sort(([a], [b]) => Number(a === MORE) - Number(b === MORE)).flatMap(([, rows]) => rows);
}

/** The pane that a field is shown in. */
export function groupOf(field: DisplayField): string {
  return field.prominence === 'other' ? MORE : field.group;
}

function movedTo(field: DisplayField, group: string): DisplayField {
  const prominence = group === MORE ? 'other' : field.prominence === 'other' ? 'primary' : field.prominence;
  return { ...field, group, prominence };
}

/** Merges an edit. An empty label or group goes back to the view's own. */
export function editField(custom: Custom, edit: FieldEdit): Custom {
  const { id, label, group, hidden } = { ...custom.fields?.find((other) => other.id === edit.id), ...edit };
  const others = custom.fields?.filter((other) => other.id !== id) ?? [];
  const merged = { id, label: label || undefined, group: group || undefined, hidden: hidden || undefined };
  return { ...custom, fields: label || group || hidden ? [...others, merged] : others };
}

/** Moves a field one place in its group. At the group's edge, the whole group passes its neighbour. */
export function moveField(schema: ViewSchema, custom: Custom, id: string, step: -1 | 1): Custom {
  const fields = rowsOf(schema, custom).map((row) => row.field);
  const index = fields.findIndex((field) => field.id === id);
  const [moved, passed] = [fields[index], fields[index + step]];
  if (!moved || !passed) return custom;
  const isWithin = groupOf(moved) === groupOf(passed);
  if (!isWithin && [moved, passed].some((field) => groupOf(field) === MORE)) return custom;

  const blockOf = (field: DisplayField): string[] =>
    isWithin ? [field.id] : fields.filter((other) => groupOf(other) === groupOf(field)).map((other) => other.id);
  const swapped = (step < 0 ? [moved, passed] : [passed, moved]).flatMap(blockOf);
  const ids = fields.map((field) => field.id);
  const start = ids.findIndex((other) => swapped.includes(other));
  return {
    ...custom,
    order: [...new Set([...ids.toSpliced(start, swapped.length, ...swapped), ...(custom.order ?? [])])],
  };
}
