import { type ReactElement, useState } from 'react';
import type { Draft } from '../../abi/draft.ts';
import { listOf } from '../../abi/signature.ts';
import { ACCOUNT } from '../../schema/schema.ts';
import { Box, ink, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import type { Field } from '../../view/forms/fields.ts';
import { FieldView } from './field-view.tsx';

export interface FieldListProps {
  fields: readonly Field[];
  /** Options that a link has set start unfolded. */
  isFromLink: readonly boolean[];
  showsBlanks: boolean;
  onChange(path: number[], draft: Draft): void;
  onSubmit(): void;
}

/** A pasted list can have thousands of entries. Past these counts, only those with errors are drawn. */
const MAX_NESTED_FIELDS = 80;
const MAX_EXTRA_ERRORS = 10;

export function FieldList({ fields, isFromLink, showsBlanks, onChange, onSubmit }: FieldListProps): ReactElement {
  const options = fields.filter((field) => field.param.optional);
  const [isUnfolded, setUnfolded] = useState(options.some((field) => isFromLink[field.path[0] ?? 0]));
  const showsOptions = isUnfolded || (showsBlanks && options.some((field) => field.error));
  const byPath = new Map(fields.map((field) => [field.path.join(), field]));
  const nested = fields.filter((field) => field.path.length > 1);
  const overflow = nested.slice(MAX_NESTED_FIELDS);
  const drawn = new Set([
    ...nested.slice(0, MAX_NESTED_FIELDS),
    ...overflow.filter((field) => field.error).slice(0, MAX_EXTRA_ERRORS),
  ]);
  const required = fields.filter((field) => field.path.length === 1 && !field.param.optional);
  const first =
    fields.find(
      ({ draft, param }) => draft === '' && !param.optional && param.default === undefined && param.role !== 'minimum',
    ) ??
    required.find((field) => field.unit) ??
    required[0];

  const nameOf = ({ path }: Field): string =>
    path.map((_, depth) => byPath.get(path.slice(0, depth + 1).join())?.param.label).join(' ');
  const viewOf = (field: Field): ReactElement => {
    const parent = byPath.get(field.path.slice(0, -1).join());
    const list = parent && listOf(parent.param.abi_type);
    const remove = (): void =>
      onChange(parent?.path ?? [], ((parent?.draft ?? []) as Draft[]).toSpliced(field.path.at(-1) ?? 0, 1));
    return (
      <FieldView
        key={field.path.join()}
        {...{ field, showsBlanks, onSubmit }}
        name={nameOf(field)}
        autoFocus={field === first}
        onChange={(draft) => onChange(field.path, draft)}
        onRemove={list && list.length === undefined ? remove : undefined}
      />
    );
  };
  const summary = options.map(({ param, draft }) => {
    const text =
      draft === ''
        ? param.default === ACCOUNT
          ? 'you'
          : 'automatic'
        : `${draft}${param.role === 'slippage' ? '%' : ''}`;
    return `${param.label.toLowerCase()} ${text}`;
  });
  return (
    <Box gap={1}>
      {required.map((field) => (
        <Box key={field.path.join()}>
          {[field, ...[...drawn].filter(({ path }) => path[0] === field.path[0])].map(viewOf)}
        </Box>
      ))}
      {nested.length > drawn.size && (
        <Text wrap>{`… and ${nested.length - drawn.size} more fields, which are checked and sent too.`}</Text>
      )}
      {options.length > 0 && (
        <Text
          role="button"
          label="Options"
          aria={{ 'aria-expanded': showsOptions }}
          focus="item"
          wrap
          onActivate={() => setUnfolded(!showsOptions)}
        >
          {[ink(INK.rose, `${showsOptions ? '▾' : '▸'} Options`), !showsOptions && `  ${summary.join(' · ')}`]}
        </Text>
      )}
      {showsOptions && options.map(viewOf)}
    </Box>
  );
}
