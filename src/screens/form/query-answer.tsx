import { keepPreviousData } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { encodeCall } from '../../abi/encode.ts';
import { messageOf } from '../../base/error.ts';
import { answerOf } from '../../chain/query.ts';
import { explainRevert } from '../../chain/revert.ts';
import { inferOutputs } from '../../contract/infer-outputs.ts';
import { toValue } from '../../schema/evaluate.ts';
import { format, textOf } from '../../schema/format.ts';
import type { QueryForm } from '../../schema/schema.ts';
import { Box, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { abiParamOf, type FormReading } from '../../view/forms/fields.ts';
import { labelOf } from '../../view/generate/labels.ts';
import { outputOf } from '../../view/generate/outputs.ts';
import { useView } from '../live/live.ts';
import { copy } from '../parts/copy.ts';
import { Fact, Heading, Problem } from '../parts/fact.tsx';
import { useQuery } from '../parts/queries.ts';
import { useSession } from '../session.ts';
import { useSettled } from './reading.ts';

const MAX_SHOWN_LENGTH = 4_000;

/** A getter's answer to what is typed, asked as the account, and asked again at each block. */
export function QueryAnswer({ form, reading }: { form: QueryForm; reading: FormReading }): ReactElement {
  const { view, snapshot, formats } = useView();
  const { connection, account } = useSession();
  const { address: to, abi } = view.contract;
  const data = reading.isValid
    ? encodeCall({ name: form.fn_name, inputs: form.params.map(abiParamOf) }, reading.values)
    : undefined;
  const settled = useSettled(data ?? '');
  const query = useQuery({
    queryKey: ['query', view.schema.protocol_id, account, settled, String(snapshot.block.number)],
    queryFn: async () =>
      data && {
        data,
        outcome: (await connection.read([{ to, data, from: account, isAlone: true }], snapshot.block.number))
          .outcomes[0],
      },
    enabled: data !== undefined && data === settled,
    placeholderData: keepPreviousData,
  });

  const body = (): ReactElement | ReactElement[] => {
    const outcome = data && query.data?.data === data ? query.data.outcome : undefined;
    if (query.error && data) return <Problem>{messageOf(query.error)}</Problem>;
    if (!outcome) return <Text>{data ? 'Asking…' : 'It appears once every field is filled in.'}</Text>;
    if (!outcome.ok) return <Problem>{`The call reverted: ${explainRevert(outcome.data, abi)}`}</Problem>;
    const isGuessed = form.outputs.length === 0;
    const outputs = isGuessed ? inferOutputs(outcome.data).map((output) => outputOf(output, '')) : form.outputs;
    const answer = answerOf({ returns: outputs.map((output) => output.abi_type).join(',') }, outcome);
    if (!answer.ok) return <Problem>{answer.reason}</Problem>;
    if (outputs.length === 0) return <Text>It returns nothing.</Text>;
    return outputs.map((output, index) => {
      const label = `${output.name ? labelOf(output.name) : outputs.length > 1 ? `Value ${index + 1}` : 'Value'}${isGuessed ? ' (type guessed)' : ''}`;
      const text = textOf(format(toValue(answer.values[index]), output, formats));
      return (
        <Fact
          key={label}
          label={label}
          labelWidth={18}
          color={INK.bright}
          copyText={text}
          onActivate={() => copy(text, label)}
        >
          {text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text}
        </Fact>
      );
    });
  };
  return (
    <Box role="group" label="Answer">
      <Heading>Answer</Heading>
      {body()}
    </Box>
  );
}
