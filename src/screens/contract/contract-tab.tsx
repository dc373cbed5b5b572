import type { ReactElement } from 'react';
import type { Address } from 'viem';
import { messageOf } from '../../base/error.ts';
import type { AbiSource } from '../../contract/contract.ts';
import { findUpgrader } from '../../contract/upgrader.ts';
import type { ViewSchema } from '../../schema/schema.ts';
import { Box, ink, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Pane } from '../../terminal/widgets/pane.tsx';
import { useView } from '../live/live.ts';
import { copy } from '../parts/copy.ts';
import { Fact } from '../parts/fact.tsx';
import { useQuery } from '../parts/queries.ts';
import { useSession } from '../session.ts';

const SOURCES: Record<AbiSource, string> = {
  sourcify: 'verified on Sourcify',
  etherscan: 'verified on Etherscan',
  pasted: 'pasted by you, and not checked against the code',
  link: 'from a link, and not checked against the code',
  bytecode: 'unverified: recovered from the bytecode',
};

const EVIDENCE: Record<ViewSchema['classified_by'], string> = {
  bytecode: 'by the hash of its code',
  factory: 'confirmed by its address',
  selectors: 'by its functions, which any contract can imitate',
};

/** What the contract is, the chain of code behind it, who can change that, and where the ABI came from. */
export function ContractTab(): ReactElement {
  const { contract, schema } = useView().view;
  const { connection, open, pasteAbi, forgetAbi } = useSession();
  const { explorer, name: chainName, id: chainId } = connection.chain;
  const upgrader = useQuery({
    queryKey: ['upgrader', schema.protocol_id, contract.fingerprint],
    queryFn: () => findUpgrader(connection, contract),
  });
  const guesses = Object.values(contract.guesses);
  const counted = (kind: string): number => guesses.filter((guess) => guess === kind).length;
  const isVerified = contract.abiSource === 'sourcify' || contract.abiSource === 'etherscan';
  const addressFact = (label: string, address: Address, detail?: string): ReactElement => (
    <Fact key={`${label}${address}`} label={label} copyText={address} onActivate={() => open(address)}>
      {[address, detail && ink(INK.text, `  ${detail}`)]}
    </Fact>
  );
  return (
    <Box scroll grow={1}>
      <Pane title="Contract" padX={2} padY={1}>
        <Fact label="Address" copyText={contract.address} onActivate={() => copy(contract.address, 'Address')}>
          {contract.address}
        </Fact>
        <Fact label="Chain">{`${chainName} (${chainId})`}</Fact>
        {contract.name && <Fact label="Name">{contract.name}</Fact>}
        {schema.family !== 'UNKNOWN' && (
          <Fact label="Family">{[schema.family, ink(INK.text, `  ${EVIDENCE[schema.classified_by]}`)]}</Fact>
        )}
        {contract.isDelegatedAccount && (
          <Fact label="Account">An ordinary account that runs the code below (EIP-7702). Its key still signs.</Fact>
        )}
        <Box height={1} />
        <Box row wrap gap={2}>
          <Button onPress={() => copy(JSON.stringify(contract.abi), 'ABI')}>Copy ABI</Button>
          <Button onPress={() => copy(JSON.stringify(schema, null, 2), 'Schema')}>Copy schema</Button>
          {explorer && (
            <Button onPress={() => window.open(`${explorer}/address/${contract.address}`, '_blank', 'noreferrer')}>
              Explorer
            </Button>
          )}
        </Box>
      </Pane>
      <Pane title="Code" padX={2} padY={1}>
        {contract.hops.length === 0 && <Fact label="Proxy">None: the code is at this address.</Fact>}
        {contract.hops.flatMap((hop) => [
          ...(hop.via ? [addressFact('↓ named by', hop.via)] : []),
          addressFact(`→ ${hop.kind}`, hop.to, [hop.name, SOURCES[hop.abiSource]].filter(Boolean).join(', ')),
        ])}
        <Fact label="Upgrades">
          {upgrader.data?.description ?? (upgrader.error ? `— ${messageOf(upgrader.error)}` : 'Finding out…')}
        </Fact>
        {upgrader.data?.address && addressFact('Upgrader', upgrader.data.address)}
      </Pane>
      <Pane title="ABI" padX={2} padY={1}>
        <Fact label="Source" color={isVerified ? INK.success : INK.warning}>
          {`${isVerified ? '✓' : '!'} ${SOURCES[contract.abiSource]}`}
        </Fact>
        <Fact label="Holds">{`${contract.abi.filter((item) => item.type === 'function').length} functions and ${schema.events.length} events`}</Fact>
        {guesses.length > 0 && (
          <Fact label="Guessed">{`${counted('standard')} named from standard interfaces, ${counted('database')} from the signature database, ${counted('unnamed')} not named`}</Fact>
        )}
        {contract.notes.map((note) => (
          <Text key={note} wrap color={INK.warning}>{`! ${note}`}</Text>
        ))}
        <Box height={1} />
        <Box row wrap gap={2}>
          <Button onPress={pasteAbi}>Use another ABI</Button>
          {contract.abiSource === 'pasted' && <Button onPress={forgetAbi}>Forget the pasted ABI</Button>}
        </Box>
      </Pane>
    </Box>
  );
}
