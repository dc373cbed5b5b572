import '@scaffold-ui/components/styles.css';
import '@scaffold-ui/debug-contracts/styles.css';
import { Contract } from '@scaffold-ui/debug-contracts';
import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import type { Abi, Address } from 'viem';
import { foundry, mainnet } from 'viem/chains';
import { createConfig, http, WagmiProvider } from 'wagmi';

/** Set by the benchmark before the page loads, so the peer never waits for an ABI. */
declare const handedContract: { address: Address; abi: Abi };

/** viem does not know that the sandbox has Multicall3, and without it wagmi would not batch. */
const sandbox = { ...foundry, contracts: { multicall3: { address: mainnet.contracts.multicall3.address } } };
const transport = http(new URL('/sandbox/rpc', location.href).href);

const config = createConfig({
  // The page asks mainnet for ENS names and the price of ether. The sandbox answers for it.
  chains: [sandbox, mainnet],
  transports: { [sandbox.id]: transport, [mainnet.id]: transport },
  batch: { multicall: true },
  // Scaffold-ETH's own setting.
  pollingInterval: 3_000,
});

createRoot(document.querySelector('main') as HTMLElement).render(
  <WagmiProvider config={config}>
    <QueryClientProvider client={new QueryClient()}>
      <Contract contractName="Contract" contract={handedContract} chainId={sandbox.id} />
    </QueryClientProvider>
  </WagmiProvider>,
);
