import type { Page } from '@playwright/test';
import type { Address } from 'viem';

export interface TestWallet {
  chainId: number;
  account: Address;
  /** Methods that the user declines. */
  rejects: Set<string>;
  /** Makes it answer a transaction with a hash that is never mined. */
  swallows: boolean;
  sent: Record<string, string>[];
}

/** An EIP-1193 wallet announced by EIP-6963. It signs by passing transactions to anvil, which holds the keys. */
export async function injectWallet(page: Page, rpcUrl: string, account: Address, chainId = 31337): Promise<TestWallet> {
  const wallet: TestWallet = { chainId, account, rejects: new Set(), swallows: false, sent: [] };
  let isAllowed = false;

  await page.exposeFunction('askWallet', async (method: string, params: Record<string, string>[] = []) => {
    if (wallet.rejects.has(method)) return { error: { code: 4001, message: 'User rejected the request.' } };
    if (method.includes('Permissions')) return { error: { code: 4200, message: 'Unsupported.' } };
    if (method === 'eth_requestAccounts') isAllowed = true;
    if (/^eth_(requestA|a)ccounts$/.test(method)) return { result: isAllowed ? [wallet.account] : [] };
    if (method === 'eth_chainId') return { result: `0x${wallet.chainId.toString(16)}` };
    if (method === 'wallet_switchEthereumChain') {
      wallet.chainId = Number(params[0]!.chainId);
      return { result: null };
    }
    if (method === 'eth_sendTransaction') {
      wallet.sent.push({ ...params[0], walletChain: String(wallet.chainId) });
      if (wallet.swallows) return { result: `0x${'ab'.repeat(32)}` };
    }
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    return (await fetch(rpcUrl, { method: 'POST', headers: { 'content-type': 'application/json' }, body })).json();
  });

  await page.addInitScript(`{
    const listeners = {};
    const provider = {
      on: (name, listener) => (listeners[name] ??= new Set()).add(listener),
      removeListener: (name, listener) => listeners[name]?.delete(listener),
      async request({ method, params }) {
        const { result, error } = await askWallet(method, params);
        if (error) throw Object.assign(new Error(error.message), error);
        if (method === 'wallet_switchEthereumChain') emitWalletEvent('chainChanged', params[0].chainId);
        return result;
      },
    };
    window.emitWalletEvent = (name, value) => listeners[name]?.forEach((listener) => listener(value));
    const info = { uuid: crypto.randomUUID(), name: 'Test Wallet', rdns: 'test.wallet', icon: 'data:,' };
    const announce = () => dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { info, provider } }));
    addEventListener('eip6963:requestProvider', announce);
  }`);
  return wallet;
}
