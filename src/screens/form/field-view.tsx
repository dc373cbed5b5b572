import { type ReactElement, type ReactNode, useState } from 'react';
import type { Draft } from '../../abi/draft.ts';
import { listOf } from '../../abi/signature.ts';
import { listedToken } from '../../chain/tokens.ts';
import { exact } from '../../schema/decimal.ts';
import { findToken, formatDate, MAX_UINT256 } from '../../schema/format.ts';
import { ACCOUNT } from '../../schema/schema.ts';
import { Box, Text, useBreakpoint } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Checkbox, RadioGroup } from '../../terminal/widgets/choices.tsx';
import { TextInput } from '../../terminal/widgets/text-input.tsx';
import { type Field, initialDraft, memberOf } from '../../view/forms/fields.ts';
import { useView } from '../live/live.ts';
import { Problem } from '../parts/fact.tsx';
import { AmountShortcuts } from './amount-shortcuts.tsx';
import { TokenPicker } from './token-picker.tsx';

export interface FieldViewProps {
  field: Field;
  /** Its label after those of the lists and tuples around it. */
  name: string;
  autoFocus: boolean;
  /** Blank fields are not faulted until the user has tried to go on. */
  showsBlanks: boolean;
  onChange(draft: Draft): void;
  /** Set on the element of a list whose length is free. */
  onRemove?(): void;
  onSubmit(): void;
}

const LABEL_WIDTH = 18;

export function FieldView(props: FieldViewProps): ReactElement {
  const { field, name, showsBlanks, onChange, onRemove } = props;
  const { param, path, draft } = field;
  const isPhone = useBreakpoint() === 'phone';
  const error = showsBlanks || draft.length > 0 ? field.error : undefined;
  const { contract, schema } = useView().view;
  const [isPicking, setPicking] = useState(false);
  const isToken = param.meaning.isToken && param.widget === 'AddressInput';
  const token =
    isToken && typeof field.value === 'string'
      ? (findToken(schema.tokens, field.value) ?? listedToken(contract.chainId, field.value))
      : undefined;
  const hint = error ? undefined : token ? `= ${token.symbol} ${token.address}` : hintOf(field);
  const isAmount = field.unit !== undefined && (path.length === 1 || param.role === 'spend');
  return (
    <Box row={!isPhone} gap={isPhone ? 0 : 1}>
      <Text width={isPhone ? undefined : LABEL_WIDTH} wrap color={path.length > 1 ? INK.text : INK.rose}>
        {'· '.repeat(path.length - 1) + param.label}
      </Text>
      <Box grow={isPhone ? undefined : 1}>
        <Box row gap={1}>
          <Control
            {...props}
            isInvalid={error !== undefined}
            onSubmit={isToken && !draft ? () => setPicking(true) : props.onSubmit}
          />
          {isToken && (
            <SmallButton label={`Pick ${name}`} onPress={() => setPicking(true)}>
              pick
            </SmallButton>
          )}
          {isPicking && <TokenPicker onPick={onChange} onClose={() => setPicking(false)} />}
          {onRemove && (
            <SmallButton label={`Remove ${name}`} onPress={onRemove}>
              ×
            </SmallButton>
          )}
        </Box>
        {isAmount && <AmountShortcuts field={field} onChange={onChange} />}
        {error && <Problem>{error}</Problem>}
        {hint && <Text wrap>{hint}</Text>}
      </Box>
    </Box>
  );
}

function Control({
  field,
  name,
  autoFocus,
  isInvalid,
  onChange,
  onSubmit,
}: FieldViewProps & { isInvalid: boolean }): ReactNode {
  const { param, draft, unit } = field;
  const common = { label: name, autoFocus, grow: 1 };
  const typing = { ...common, isInvalid, onChange, onSubmit };
  if (param.widget === 'ListInput' || param.widget === 'NestedForm') {
    const list = listOf(param.abi_type);
    const rows = typeof draft === 'string' ? [] : draft;
    const placeholder = list
      ? `${rows.length} ${rows.length === 1 ? 'entry' : 'entries'}, or paste the list`
      : 'or paste the whole tuple';
    return (
      <>
        <TextInput
          {...typing}
          mode="lines"
          value={field.text ?? ''}
          placeholder={placeholder}
          suffix={param.abi_type}
          onChange={(text) => onChange(text || initialDraft(param))}
        />
        {list && list.length === undefined && (
          <SmallButton
            label={`Add to ${name}`}
            onPress={() => onChange([...rows, initialDraft(memberOf(param, rows.length))])}
          >
            + add
          </SmallButton>
        )}
      </>
    );
  }
  const text = draft as string;
  if (param.widget === 'RadioGroup')
    return (
      <RadioGroup {...common} options={param.choices ?? []} value={String(field.value ?? text)} onChange={onChange} />
    );
  if (param.widget === 'Toggle') {
    return (
      <Checkbox {...common} isChecked={field.value === true} onChange={(isChecked) => onChange(String(isChecked))}>
        {String(field.value ?? text)}
      </Checkbox>
    );
  }
  const suffix = suffixOf(field);
  const mode = param.abi_type === 'string' ? 'lines' : unit || param.role === 'slippage' ? 'decimal' : 'text';
  return <TextInput {...typing} {...{ mode, suffix }} value={text} placeholder={placeholderOf(field)} />;
}

function SmallButton({ label, children, onPress }: { label: string; children: string; onPress(): void }): ReactElement {
  return <Text role="button" label={label} focus="item" color={INK.rose} onActivate={onPress}>{`[${children}]`}</Text>;
}

function suffixOf({ param: { meaning, role, abi_type }, unit, error }: Field): string | undefined {
  if (unit) return unit.symbol;
  if (role === 'slippage') return '%';
  if (meaning.format === 'tokenAmount') return meaning.tokenPath && error ? undefined : 'base units';
  if (meaning.format === 'unit' && meaning.decimals !== undefined) return meaning.base;
  return meaning.format === 'date' || meaning.format === 'duration' ? undefined : abi_type;
}

function placeholderOf({ param, unit }: Field): string {
  if (param.default === ACCOUNT) return 'you';
  if (param.role === 'minimum') return 'from the simulation, less slippage';
  if (param.meaning.format === 'date') return '20 min, or a UTC date';
  if (param.meaning.format === 'duration') return '7 days, or seconds';
  if (param.meaning.isToken) return 'Enter to pick, or 0x…';
  if (param.widget === 'AddressInput') return '0x… or an ENS name';
  if (param.widget === 'BytesInput') return '0x…';
  return param.widget === 'NumberInput' && !unit && param.meaning.format === 'raw'
    ? 'a whole number, in base units'
    : '';
}

/** What the text will be sent as, wherever that is not the text itself. */
function hintOf({ param, value, unit, lookup, draft }: Field): string | undefined {
  if (param.choices && param.widget === 'NumberInput')
    return param.choices.map((choice) => `${choice.value} is ${choice.label}`).join(' · ');
  if (lookup?.startsWith('name:')) return `= ${value}`;
  if (typeof value !== 'bigint' || param.role === 'slippage' || param.choices) return undefined;
  if (unit)
    return value === MAX_UINT256
      ? '= everything, sent as 2^256 − 1'
      : value > 0n
        ? `= ${exact(value, 0)} base units`
        : undefined;
  if (param.meaning.format === 'date') return `= ${formatDate(value)}`;
  if (param.meaning.format === 'duration') return `= ${exact(value, 0)} seconds`;
  return String(value) === draft ? undefined : `= ${exact(value, 0)}`;
}
