import type { DisplayField, FormParam, ViewSchema } from '../../schema/schema.ts';
import type { Delta, FormChange } from './delta.ts';
import type { AnyForm } from './open-to-change.ts';
import { vetDelta } from './vet.ts';

/** The schema with as much of a model's delta as is allowed. When none of it is, the same schema comes back. */
export function applyDelta(schema: ViewSchema, delta: Delta): ViewSchema {
  const granted = vetDelta(schema, delta);
  const { title, fields = [], forms = [] } = granted;
  if (!title && fields.length + forms.length === 0) return schema;

  const refineField = (field: DisplayField): DisplayField => {
    const change = fields.find(({ id }) => id === field.id);
    if (!change) return field;
    const { label = field.label, group = field.group } = change;
    return { ...field, label, group, widget: change.sparkline ? 'Sparkline' : field.widget };
  };
  const refineForm = <Form extends AnyForm>(form: Form): Form => {
    const change = forms.find(({ signature }) => signature === form.fn_signature);
    return change ? { ...form, label: change.label ?? form.label, params: relabel(form.params, change, '') } : form;
  };
  return {
    ...schema,
    title: title ?? schema.title,
    display_fields: schema.display_fields.map(refineField),
    action_forms: schema.action_forms.map(refineForm),
    query_forms: schema.query_forms.map(refineForm),
    generation_method: 'LlmRefined',
    llm_schema_override: { ...granted },
  };
}

function relabel(params: readonly FormParam[], change: FormChange, prefix: string): FormParam[] {
  return params.map((param, index) => ({
    ...param,
    label: change.params?.find(({ path }) => path === `${prefix}${index}`)?.label ?? param.label,
    ...(param.components && { components: relabel(param.components, change, `${prefix}${index}.`) }),
  }));
}
