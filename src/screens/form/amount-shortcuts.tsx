import type { ReactElement } from 'react';
import { formatUnits } from 'viem';
import { evaluateNumber } from '../../schema/evaluate.ts';
import { format, MAX_UINT256, textOf } from '../../schema/format.ts';
import { ratio } from '../../schema/ratio.ts';
import { Box, ink, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { EVERYTHING, type Field } from '../../view/forms/fields.ts';
import { NATIVE_BALANCE } from '../../view/live/snapshot.ts';
import { useView } from '../contract/live.ts';

const SHARES = [25n, 50n, 75n, 100n];
/** Max leaves 0.005 of the native currency for fees: 250,000 gas at 20 gwei. */
const GAS_RESERVE = 5n * 10n ** 15n;

/** The balance beside 25, 50, 75 and Max, and a warning when the amount is over it. */
export function AmountShortcuts({
  field,
  onChange,
}: {
  field: Field;
  onChange(text: string): void;
}): ReactElement | null {
  const { snapshot, formats } = useView();
  const { param, unit, value } = field;
  const isNative = param.meaning.format === 'amount';
  const source = isNative ? { read: NATIVE_BALANCE, at: [0] } : unit?.address && param.limit?.by_token[unit.address];
  const found = source && evaluateNumber(source, snapshot.answers);
  if (!unit || !found) return null;

  const most = found.n / found.d;
  const label = param.limit?.label ?? 'Balance';
  const amount = textOf(
    format(ratio(most), isNative ? { format: 'Eth' } : { format: 'Token', token: unit.address }, formats),
  );
  const isOver = typeof value === 'bigint' && value > most && value !== MAX_UINT256;
  const fill = (share: bigint): void => {
    const all = isNative ? (most > GAS_RESERVE ? most - GAS_RESERVE : 0n) : most;
    if (share === 100n && param.accepts_max) onChange(EVERYTHING);
    else onChange(formatUnits(share === 100n ? all : (most * share) / 100n, unit.decimals));
  };
  return (
    <>
      <Box row wrap gap={2}>
        <Text grow={1} role="group" label={label}>
          {[`${label} `, ink(INK.rose, amount)]}
        </Text>
        <Box row>
          {SHARES.map((share) => {
            const name = share === 100n ? 'Max' : `${share}%`;
            return (
              <Text key={name} role="button" label={name} focus="item" color={INK.rose} onActivate={() => fill(share)}>
                {` ${name} `}
              </Text>
            );
          })}
        </Box>
      </Box>
      {isOver && <Text role="alert" wrap color={INK.warning}>{`! That is more than ${amount}.`}</Text>}
    </>
  );
}
