import type { ReactElement } from 'react';
import type { Address } from 'viem';
import { exact } from '../../schema/decimal.ts';
import { toValue } from '../../schema/evaluate.ts';
import { format, formatDate, textOf } from '../../schema/format.ts';
import { Box } from '../../terminal/primitives.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import { type DecodedLog, unitAmong } from '../../view/live/events.ts';
import { useView } from '../live/live.ts';
import { copy } from '../parts/copy.ts';
import { Fact } from '../parts/fact.tsx';
import { useSession } from '../session.ts';

export function EventDetail({ log, onClose }: { log: DecodedLog; onClose(): void }): ReactElement {
  const { formats } = useView();
  const { open } = useSession();
  const { event, values } = log;
  const raw = [...log.topics.map((topic, index) => [`Topic ${index}`, topic] as const), ['Data', log.data] as const];
  return (
    <Modal
      title={event?.name ?? 'Unknown event'}
      width={92}
      footer="Enter opens an address, or copies"
      onClose={onClose}
    >
      <Box>
        {event?.params.map((param, index) => {
          const label = param.name || `Value ${index + 1}`;
          const text = textOf(format(toValue(values[index]), unitAmong(param, values), formats));
          return (
            <Fact
              key={label}
              label={label}
              copyText={text}
              onActivate={() => (param.abi_type === 'address' ? open(text as Address) : copy(text, label))}
            >
              {text}
            </Fact>
          );
        }) ??
          raw.map(([label, text]) => (
            <Fact key={label} label={label} copyText={text} onActivate={() => copy(text, label)}>
              {text}
            </Fact>
          ))}
      </Box>
      <Box>
        <Fact label="Block">
          {[exact(log.block, 0), log.timestamp !== undefined && `, at ${formatDate(log.timestamp)}`]}
        </Fact>
        <Fact
          label="Transaction"
          copyText={log.transaction}
          onActivate={() => copy(log.transaction, 'Transaction hash')}
        >
          {log.transaction}
        </Fact>
      </Box>
    </Modal>
  );
}
