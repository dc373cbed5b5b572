import type { ReactElement } from 'react';
import type { Address } from 'viem';
import { readPrices } from '../../chain/prices.ts';
import { ask, firstValue } from '../../chain/query.ts';
import { listedTokens } from '../../chain/tokens.ts';
import { findToken, format, shortAddress } from '../../schema/format.ts';
import { ratio } from '../../schema/ratio.ts';
import { Picker } from '../../terminal/widgets/picker.tsx';
import { useView } from '../live/live.ts';
import { useQuery } from '../parts/queries.ts';
import { useSession } from '../session.ts';

/** The view's own tokens and the chain's listed ones, with the account's balance and a price. */
export function TokenPicker({ onPick, onClose }: { onPick(token: Address): void; onClose(): void }): ReactElement {
  const { connection, account } = useSession();
  const { view, formats } = useView();
  const own = view.schema.tokens.filter((token) => !token.is_debt);
  const tokens = [...own, ...listedTokens(connection.chain.id).filter(({ address }) => !findToken(own, address))];
  const { data } = useQuery({
    queryKey: ['holdings', view.schema.protocol_id, account],
    async queryFn() {
      const supplies = tokens.map(({ address: to }) => ({
        to,
        fn: 'balanceOf(address)',
        returns: 'uint256',
        args: [account ?? to],
      }));
      const [{ answers }, prices] = await Promise.all([
        ask(connection, supplies),
        readPrices(
          connection,
          tokens.map(({ address }) => address),
        ),
      ]);
      return { balances: answers.map((answer) => firstValue(answer) as bigint | undefined), prices };
    },
  });
  const context = { ...formats, tokens, compact: true };
  const options = tokens.flatMap(({ address, symbol }, index) => {
    const [balance, price] = [data?.balances[index], data?.prices.get(address.toLowerCase())];
    // A listed token with no code here, as on the sandbox, is not offered.
    if (data && balance === undefined) return [];
    const held =
      account &&
      balance !== undefined &&
      `you hold ${format(ratio(balance), { format: 'Token', token: address }, context).figure}`;
    const detail = [held, price && format(price, { format: 'Usd' }, context).figure].filter(Boolean).join(' · ');
    return { title: `${symbol}  ${shortAddress(address)}`, detail, run: () => onPick(address) };
  });
  return <Picker title="Tokens" label="Token" placeholder="A symbol" options={options} onClose={onClose} />;
}
