import type { Services } from './contract.ts';

/** The services that need no key. */
export const PUBLIC_SERVICES = {
  sourcify: 'https://sourcify.dev/server',
  signatures: 'https://api.4byte.sourcify.dev',
} as const satisfies Services;

export const ETHERSCAN_URL = 'https://api.etherscan.io/v2/api';
