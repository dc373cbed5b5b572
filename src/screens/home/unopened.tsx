import type { ReactElement } from 'react';
import { looksLikeName, parseAddress } from '../../abi/address.ts';
import { messageOf, SanctumError } from '../../base/error.ts';
import type { Chain } from '../../chain/chains.ts';
import type { Connection } from '../../chain/connection.ts';
import { chainsWithCode } from '../../contract/elsewhere.ts';
import { Box, Text } from '../../terminal/primitives.tsx';
import { Button } from '../../terminal/widgets/button.tsx';
import { Pane } from '../../terminal/widgets/pane.tsx';
import { Problem } from '../parts/fact.tsx';
import { useQuery } from '../parts/queries.ts';
import { Shell } from '../parts/shell.tsx';
import { useSession } from '../session.ts';

export interface UnopenedProps {
  target: string | undefined;
  /** The link names a chain that is not set up. */
  unknownChain: string | undefined;
  error: unknown;
  /** The chains to search when there is no code on this one. */
  others: readonly Connection[];
  onChain(chain: Chain): void;
  onRetry(): void;
  onSettings(): void;
}

/** Why a contract did not open, and what to do about it. */
export function Unopened({
  target = '',
  unknownChain,
  error,
  others,
  onChain,
  onRetry,
  onSettings,
}: UnopenedProps): ReactElement {
  const { connection, chooseChain, resolveName } = useSession();
  const code = error instanceof SanctumError ? error.code : undefined;
  const hasNoCode = code === 'no_code';
  const isNodeFault = !unknownChain && !hasNoCode && !/^(invalid_|name_not_found|abi_)/.test(code ?? '');
  const { data: elsewhere, isLoading } = useQuery({
    queryKey: ['elsewhere', connection.chain.id, target],
    queryFn: async () =>
      chainsWithCode(others, looksLikeName(target) ? await resolveName(target) : parseAddress(target)),
    enabled: hasNoCode && others.length > 0,
  });
  const names = (chains: readonly Chain[]): string => chains.map((chain) => chain.name).join(', ');
  const searched = others
    .map(({ chain }) => chain)
    .filter(({ id }) => !elsewhere?.unreachable.some((chain) => chain.id === id));
  return (
    <Shell title="SANCTUM" crumbs={target ? [target] : []}>
      <Box grow={1}>
        <Pane
          title={hasNoCode ? 'No contract here' : 'It could not be opened'}
          centered
          width={84}
          padX={2}
          padY={1}
          gap={1}
        >
          <Problem>
            {unknownChain === 'sandbox'
              ? 'This copy of Sanctum has no sandbox. The `sanctum` command serves one.'
              : unknownChain
                ? `Sanctum has no chain "${unknownChain}". A link cannot add one, but you can, with an endpoint that you trust.`
                : messageOf(error)}
          </Problem>
          {isNodeFault && (
            <Text wrap>Sanctum tries again every few seconds. You can also give it another endpoint.</Text>
          )}
          {isLoading && <Text>Looking on the other chains…</Text>}
          {elsewhere?.found.length === 0 && searched.length > 0 && (
            <Text wrap>{`It has none on ${names(searched)} either.`}</Text>
          )}
          {elsewhere && elsewhere.unreachable.length > 0 && (
            <Text wrap>{`Could not check ${names(elsewhere.unreachable)}.`}</Text>
          )}
          <Box row wrap gap={2}>
            {elsewhere?.found.map((chain, index) => (
              <Button
                key={chain.id}
                isPrimary
                grabsFocus={index === 0}
                onPress={() => onChain(chain)}
              >{`Open on ${chain.name}`}</Button>
            ))}
            {isNodeFault && <Button onPress={onRetry}>Try again</Button>}
            {isNodeFault && <Button onPress={onSettings}>Settings</Button>}
            <Button onPress={chooseChain}>Chains</Button>
          </Box>
        </Pane>
      </Box>
    </Shell>
  );
}
