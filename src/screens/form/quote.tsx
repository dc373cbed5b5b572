import { keepPreviousData } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { messageOf } from '../../base/error.ts';
import { sameAddress } from '../../chain/calls.ts';
import { quoteAction } from '../../playbook/build.ts';
import { evaluateNumber } from '../../schema/evaluate.ts';
import { format, textOf } from '../../schema/format.ts';
import { compare, divide, multiply, ratio, subtract } from '../../schema/ratio.ts';
import type { PlaybookForm } from '../../schema/schema.ts';
import { Box } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import type { FormReading } from '../../view/forms/fields.ts';
import { playbookTexts } from '../../view/forms/prepare.ts';
import { clockOf, useView } from '../live/live.ts';
import { Fact, Problem } from '../parts/fact.tsx';
import { useQuery } from '../parts/queries.ts';
import { useSession } from '../session.ts';
import { useSettled } from './reading.ts';

/** A quote does not depend on who asks, so someone with no account still gets one. */
const ANYONE = '0x000000000000000000000000000000000000dEaD';
const HIGH_COST = ratio(3n, 100n);

/** What a swap would give now. It follows the blocks, and shows nothing for an amount that it was not made for. */
export function Quote({ form, reading }: { form: PlaybookForm; reading: FormReading }): ReactElement {
  const { view, snapshot, formats } = useView();
  const { connection, account = ANYONE } = useSession();
  const amount = reading.fields.find((field) => field.unit);
  const decisive = reading.fields.filter(
    (field) => field.param.meaning.format !== 'date' && field.param.widget !== 'AddressInput',
  );
  const trade = amount && decisive.every((field) => !field.error) ? decisive.map((field) => field.draft).join('|') : '';
  const settled = useSettled(trade);
  const { data, error } = useQuery({
    queryKey: ['quote', view.schema.protocol_id, settled, String(snapshot.block.number)],
    async queryFn() {
      const context = {
        connection,
        account,
        now: clockOf(snapshot, connection.chain.id),
        tokens: view.schema.tokens,
        blockNumber: snapshot.block.number,
      };
      const spot = evaluateNumber(form.spot, snapshot.answers);
      return {
        trade,
        spot,
        quote: await quoteAction(form.action, playbookTexts(form, { ...reading, fields: decisive }), context),
      };
    },
    enabled: trade !== '' && trade === settled,
    placeholderData: keepPreviousData,
  });

  if (error && trade && trade === settled) return <Problem>{messageOf(error)}</Problem>;
  const quote = data?.trade === trade ? data.quote : undefined;
  const spot = data?.spot;
  const paid = ratio((amount?.value as bigint | undefined) ?? 0n);
  const atSpot =
    spot?.n && (sameAddress(amount?.unit?.address, form.pair[0]) ? multiply(paid, spot) : divide(paid, spot));
  const cost =
    quote && atSpot && atSpot.n > 0n ? subtract(ratio(1n), divide(ratio(quote.expected), atSpot)) : undefined;
  const isCostly = cost && compare(cost, HIGH_COST) > 0;
  const inToken = (value: bigint | undefined): string =>
    value === undefined
      ? trade
        ? '…'
        : '—'
      : textOf(format(ratio(value), { format: 'Token', token: quote?.token.address }, formats));
  return (
    <Box>
      <Fact label="You receive" labelWidth={18} color={quote ? INK.bright : INK.text}>
        {inToken(quote?.expected)}
      </Fact>
      <Fact label="At least" labelWidth={18} color={quote ? INK.rose : INK.text}>
        {inToken(quote?.minimum)}
      </Fact>
      <Fact label="Fee and impact" labelWidth={18} color={isCostly ? INK.warning : quote ? INK.rose : INK.text}>
        {cost ? `${isCostly ? '! ' : ''}${format(cost, { format: 'Percent' }, formats).figure}` : inToken(undefined)}
      </Fact>
    </Box>
  );
}
