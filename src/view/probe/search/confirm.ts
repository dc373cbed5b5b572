import { type Address, getAddress } from 'viem';
import type { Connection } from '../../../chain/connection.ts';
import type { Act, AmountFinding, FunctionFinding } from '../findings.ts';
import { decimalsOf } from './tokens.ts';

/** Drops what rests on an address that is no token, or leaves an amount's scale in doubt. Addresses get checksums. */
export async function confirmed(connection: Connection, found: readonly FunctionFinding[]): Promise<FunctionFinding[]> {
  const mentioned = found.flatMap(({ amounts, acts }) => [
    ...amounts.flatMap((amount) => [...tokensOf(amount), ...amount.also]),
    ...acts.flatMap(takenBy),
  ]);
  const decimals = await decimalsOf(connection, [...new Set(mentioned)]);
  const isToken = (address: Address): boolean => decimals.has(address);

  function checked(amount: AmountFinding): AmountFinding[] {
    const tokens = tokensOf(amount);
    const also = amount.also.filter(isToken);
    const hasTwoScales = tokens.some((token) => also.some((other) => decimals.get(other) !== decimals.get(token)));
    // What is pulled is what the user pays, whatever is minted for it.
    return tokens.every(isToken) && (amount.flow === 'pulled' || !hasTwoScales) ? [{ ...amount, also }] : [];
  }

  const functions = found.map((finding) => ({
    ...finding,
    amounts: finding.amounts.flatMap(checked),
    acts: finding.acts.filter((act) => takenBy(act).every(isToken)),
  }));
  return JSON.parse(JSON.stringify(functions), (_, value: unknown) =>
    typeof value === 'string' && /^0x[\da-f]{40}$/.test(value) ? getAddress(value) : value,
  );
}

function tokensOf({ source }: AmountFinding): Address[] {
  if (source.kind === 'index') return source.choices.map((choice) => choice.token);
  return source.kind === 'fixed' ? [source.token] : [];
}

function takenBy(act: Act): Address[] {
  return act.kind === 'takes' && act.token ? [act.token] : [];
}
