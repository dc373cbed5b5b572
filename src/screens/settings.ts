import type { Address } from 'viem';
import type { Chain } from '../chain/chains.ts';

export interface Settings {
  /** The chain that the home screen starts on. */
  chain?: string;
  /** The user's own endpoints for built-in chains, by chain id. */
  endpoints: Record<string, { rpc?: string; ws?: string } | undefined>;
  /** Chains that the user added. */
  chains: Chain[];
  /** Without one, the sandbox has its own wallet and other chains have no account. */
  account?: { kind: 'wallet' | 'watch'; address: Address };
  slippage: string;
  etherscanKey: string;
  walletConnectId: string;
  /** Where Sanctum is hosted for other people, for Copy Link. */
  publicUrl: string;
  reducedMotion: boolean;
  /** The model that refines labels. Without one, none is contacted. */
  model?: { provider: 'anthropic' | 'openai-compatible'; url: string; key: string; name: string };
  /** Whether to follow factories and the account for new contracts. Left unset, it is on only for the sandbox. */
  discovers?: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  endpoints: {},
  chains: [],
  slippage: '0.5',
  etherscanKey: '',
  walletConnectId: '',
  publicUrl: '',
  reducedMotion: false,
};
