import { Fragment, type ReactElement, useMemo, useState } from 'react';
import type { DisplayField, ViewSchema } from '../../schema/schema.ts';
import { Box, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import { TextInput } from '../../terminal/widgets/text-input.tsx';
import {
  type Custom,
  editField,
  type FieldEdit,
  groupOf,
  isEmptyCustom,
  moveField,
  type Row,
  rowsOf,
} from '../../view/refine/custom.ts';
import { MORE } from '../../view/refine/open-to-change.ts';
import { Heading, Problem } from '../parts/fact.tsx';
import { LabelledInput, useAttempt } from './parts.tsx';

export interface CustomiseDialogProps {
  /** Without the user's edits. */
  schema: ViewSchema;
  saved: Custom;
  /** Called at every edit. */
  onSave(custom: Custom): Promise<void>;
  onClose(): void;
}

/** An ABI can have thousands of fields, and the rest are reached by searching. */
const MAX_ROWS = 60;
const MAX_TEXT = 60;

/** Retitles a view, and relabels, reorders, regroups or hides its fields. */
export function CustomiseDialog({ schema, saved, onSave, onClose }: CustomiseDialogProps): ReactElement {
  const [custom, setCustom] = useState(saved);
  const [beforeReset, setBeforeReset] = useState<Custom>();
  const [editing, setEditing] = useState<string>();
  const [search, setSearch] = useState('');
  const { error, attempt } = useAttempt(() => {});
  const rows = useMemo(() => rowsOf(schema, custom), [schema, custom]);
  const found = rows.filter(({ field }) => `${field.label} ${field.id}`.toLowerCase().includes(search.toLowerCase()));
  const edited = schema.display_fields.find((field) => field.id === editing);

  const change = (next: Custom, undo?: Custom): void => {
    setCustom(next);
    setBeforeReset(undo);
    void attempt(() => onSave({ ...next, title: next.title?.trim() }));
  };
  const actions = (
    <>
      {error && <Problem>{`This could not be saved: ${error}`}</Problem>}
      <Text wrap>Enter edits a field, Space hides it, and Shift+↑↓ moves it.</Text>
      <Box row wrap gap={2}>
        <Button isPrimary onPress={onClose}>
          Done
        </Button>
        <Button
          isDisabled={!beforeReset && isEmptyCustom(custom)}
          onPress={() => (beforeReset ? change(beforeReset) : change({}, custom))}
        >
          {beforeReset ? 'Undo reset' : 'Reset'}
        </Button>
      </Box>
    </>
  );
  return (
    <Modal title="Customise this view" width={76} footer="kept in this browser" onClose={onClose} actions={actions}>
      <LabelledInput
        label="Title"
        placeholder={schema.title}
        value={custom.title ?? ''}
        onChange={(title) => change({ ...custom, title: title.slice(0, MAX_TEXT) })}
        onSubmit={onClose}
      />
      {rows.length > MAX_ROWS && (
        <TextInput label="Search fields" placeholder="Search" value={search} onChange={setSearch} />
      )}
      <Box role="list" label="Fields">
        {found.slice(0, MAX_ROWS).map((row, index) => {
          const { id } = row.field;
          const above = found[index - 1];
          return (
            <Fragment key={id}>
              {(!above || groupOf(above.field) !== groupOf(row.field)) && <Heading>{groupOf(row.field)}</Heading>}
              <FieldLine
                {...row}
                onEdit={() => setEditing(id)}
                onToggle={() => change(editField(custom, { id, hidden: !row.isHidden }))}
                onMove={(step) => change(moveField(schema, custom, id, step))}
              />
            </Fragment>
          );
        })}
        {found.length > MAX_ROWS && <Text wrap>{`Search to reach the other ${found.length - MAX_ROWS}.`}</Text>}
        {found.length === 0 && <Text>{rows.length === 0 ? 'This view has no fields.' : 'No field matches.'}</Text>}
      </Box>
      {edited && (
        <FieldEditor
          field={edited}
          edit={custom.fields?.find(({ id }) => id === edited.id)}
          groups={[...new Set([...rows.map((row) => groupOf(row.field)), MORE])]}
          onApply={(edit) => change(editField(custom, edit))}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Modal>
  );
}

interface FieldLineProps extends Row {
  onEdit(): void;
  onToggle(): void;
  onMove(step: -1 | 1): void;
}

function FieldLine({ field, isHidden, onEdit, onToggle, onMove }: FieldLineProps): ReactElement {
  const keys: Record<string, (() => void) | undefined> = {
    ' ': onToggle,
    'Shift+ArrowUp': () => onMove(-1),
    'Shift+ArrowDown': () => onMove(1),
  };
  const onKey = (key: string): boolean => {
    keys[key]?.();
    return key in keys;
  };
  return (
    <Box role="listitem" label={field.label} focus="item" row gap={1} onKey={onKey} onActivate={onEdit}>
      <Text role="checkbox" label="Shown" aria={{ 'aria-checked': !isHidden }} width={3} onActivate={onToggle}>
        {isHidden ? '[ ]' : '[✓]'}
      </Text>
      <Text grow={1} color={isHidden ? INK.text : INK.bright}>
        {[field.label, isHidden && field.in_review && ' (still in reviews)']}
      </Text>
      <Text role="button" label="Move up" width={3} color={INK.rose} onActivate={() => onMove(-1)}>
        {' ↑ '}
      </Text>
      <Text role="button" label="Move down" width={3} color={INK.rose} onActivate={() => onMove(1)}>
        {' ↓ '}
      </Text>
    </Box>
  );
}

interface FieldEditorProps {
  field: DisplayField;
  edit: FieldEdit | undefined;
  groups: readonly string[];
  onApply(edit: FieldEdit): void;
  onClose(): void;
}

function FieldEditor({ field, edit, groups, onApply, onClose }: FieldEditorProps): ReactElement {
  const [label, setLabel] = useState(edit?.label ?? '');
  const [group, setGroup] = useState(edit?.group ?? '');
  const apply = (): void => {
    const typed = group.trim().slice(0, MAX_TEXT);
    const existing = groups.find((other) => other.toLowerCase() === typed.toLowerCase());
    onApply({ id: field.id, label: label.trim().slice(0, MAX_TEXT), group: existing ?? typed });
    onClose();
  };
  const actions = (
    <Box row gap={2}>
      <Button isPrimary onPress={apply}>
        Apply
      </Button>
      <Button onPress={onClose}>Cancel</Button>
    </Box>
  );
  return (
    <Modal title="Edit field" width={60} footer={field.id} onClose={onClose} actions={actions}>
      <LabelledInput label="Label" placeholder={field.label} value={label} onChange={setLabel} onSubmit={apply} />
      <LabelledInput label="Group" placeholder={groupOf(field)} value={group} onChange={setGroup} onSubmit={apply} />
      <Text wrap>{`One of ${groups.join(', ')}, or a new name. What is left empty stays as it was generated.`}</Text>
    </Modal>
  );
}
