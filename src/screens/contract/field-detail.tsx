import type { ReactElement } from 'react';
import { type Address, isAddress } from 'viem';
import { exact } from '../../schema/decimal.ts';
import { evaluate, readsOf } from '../../schema/evaluate.ts';
import { exactAmount, findToken, formatResult, MAX_UINT256, shortAddress, textOf } from '../../schema/format.ts';
import { isRatio } from '../../schema/ratio.ts';
import { ACCOUNT, type DisplayField, type Read } from '../../schema/schema.ts';
import { LineChart } from '../../terminal/charts/line-chart.tsx';
import { Box, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import { useView } from '../live/live.ts';
import { copy } from '../parts/copy.ts';
import { Fact, Heading, Problem } from '../parts/fact.tsx';
import { useSession } from '../session.ts';
import { historyOf } from './figures.ts';

/** A total over a whole market has hundreds of calls behind it, and a contract can answer with megabytes. */
const MAX_CALLS = 12;
const MAX_SHOWN_LENGTH = 4_000;

/** A value in full, with its history and the calls and raw answers that it comes from. */
export function FieldDetail({ field, onClose }: { field: DisplayField; onClose(): void }): ReactElement {
  const live = useView();
  const { open } = useSession();
  const { schema } = live.view;
  const { answers, block } = live.snapshot;
  const result = evaluate(field.value, answers);
  const value = result.ok ? result.value : undefined;
  const token = field.format === 'Token' ? findToken(schema.tokens, field.token) : undefined;
  const isExact = token && isRatio(value) && value.n !== MAX_UINT256;
  const text = isExact ? exactAmount(value.n / value.d, token) : textOf(formatResult(result, field, live.formats));
  const address =
    typeof value === 'string' && isAddress(value, { strict: false }) && BigInt(value) !== 0n
      ? (value as Address)
      : undefined;
  const history = historyOf(field, live);
  const ids = readsOf(field.value);

  const callText = ({ to, fn, args }: Read): string => {
    const target = to ? `${findToken(schema.tokens, to)?.symbol ?? shortAddress(to)}.` : '';
    return (
      target +
      (args ? `${fn.slice(0, fn.indexOf('('))}(${args.map((arg) => (arg === ACCOUNT ? 'you' : arg)).join(', ')})` : fn)
    );
  };
  const actions = (
    <Box row wrap gap={2}>
      {address && <Button onPress={() => open(address)}>Open</Button>}
      {result.ok && <Button onPress={() => copy(text, field.label)}>Copy</Button>}
      <Button onPress={onClose}>Done</Button>
    </Box>
  );
  return (
    <Modal title={field.label} onClose={onClose} actions={actions}>
      {result.ok ? (
        <Text wrap color={INK.bone}>
          {shortened(text)}
        </Text>
      ) : (
        <Problem>{result.reason}</Problem>
      )}
      {field.note && <Text wrap>{field.note}</Text>}
      {new Set(history.points.map((point) => point.text)).size > 1 && (
        <LineChart label={`${field.label} history`} height={8} {...history} />
      )}
      {ids.length > 0 && <Heading>{`Read at block ${exact(block.number, 0)}`}</Heading>}
      {ids.slice(0, MAX_CALLS).map((id) => {
        const [read, answer] = [schema.reads[id], answers[id]];
        return (
          <Box key={id}>
            <Fact label="Call" labelWidth={7}>
              {read ? callText(read) : id}
            </Fact>
            <Fact label="Answer" labelWidth={7}>
              {answer?.ok ? shortened(answer.values.flat(9).join(', ')) : (answer?.reason ?? 'Not read yet.')}
            </Fact>
          </Box>
        );
      })}
      {ids.length > MAX_CALLS && <Text>{`… and ${ids.length - MAX_CALLS} more calls.`}</Text>}
    </Modal>
  );
}

function shortened(text: string): string {
  return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text;
}
