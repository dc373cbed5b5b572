import { keepPreviousData } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { type Address, formatUnits } from 'viem';
import { askFor } from '../../chain/query.ts';
import { evaluateNumber } from '../../schema/evaluate.ts';
import { format, MAX_UINT256, textOf } from '../../schema/format.ts';
import { type Ratio, ratio } from '../../schema/ratio.ts';
import { Box, ink, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import type { Field } from '../../view/forms/fields.ts';
import { EVERYTHING } from '../../view/forms/leaf.ts';
import { NATIVE_BALANCE } from '../../view/live/snapshot.ts';
import { useView } from '../live/live.ts';
import { useQuery } from '../parts/queries.ts';
import { useSession } from '../session.ts';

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
  const isNative = unit !== undefined && !unit.address && param.role !== 'minimum';
  const source = isNative ? { read: NATIVE_BALANCE, at: [0] } : unit?.address && param.limit?.by_token[unit.address];
  // A token that the user picked is not among the view's reads.
  const held = useBalance(!source && (param.role === 'spend' || param.role === 'repay') ? unit?.address : undefined);
  const found = source ? evaluateNumber(source, snapshot.answers) : held;
  if (!unit || !found) return null;

  const most = found.n / found.d;
  const label = param.limit?.label ?? 'Balance';
  const tokens = unit.address ? [{ ...unit, address: unit.address }] : [];
  const amount = textOf(
    format(ratio(most), { format: isNative ? 'Eth' : 'Token', token: unit.address }, { ...formats, tokens }),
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

function useBalance(to: Address | undefined): Ratio | undefined {
  const { connection, account } = useSession();
  const holding = `${to}:${account}`;
  const { data } = useQuery({
    queryKey: ['balance', connection.chain.id, holding, String(useView().snapshot.block.number)],
    queryFn: async () => ({
      holding,
      ...(await askFor(connection, {
        balance: { to: to as Address, fn: 'balanceOf(address)', returns: 'uint256', args: [account] },
      })),
    }),
    enabled: to !== undefined && account !== undefined,
    placeholderData: keepPreviousData,
  });
  return data?.holding === holding && typeof data.balance === 'bigint' ? ratio(data.balance) : undefined;
}
