import { createContext, useContext } from 'react';
import type { Address } from 'viem';
import type { Connection } from '../chain/connection.ts';
import type { Signer } from '../plan/send.ts';

/** Where the user is inside a view. It is all that a link carries. */
export interface Place {
  tab?: string;
  form?: string;
  /** Form values that came with the link. */
  values?: Record<string, string>;
}

/** What the app hands down to the screens. */
export interface Session {
  connection: Connection;
  account: Address | undefined;
  /** Missing when the account is only watched. */
  signer: (() => Promise<Signer>) | undefined;
  /** A percentage, as it was typed. */
  slippage: string;
  resolveName(name: string): Promise<Address>;
  /** Opens an address or an ENS name on this chain. */
  open(target: string): void;
  /** A link to a place in the open view. */
  linkTo(place: Place): string;
  chooseAccount(): void;
  chooseChain(): void;
  pasteAbi(): void;
  forgetAbi(): void;
}

export const SessionContext = createContext<Session>(undefined as never);

export function useSession(): Session {
  return useContext(SessionContext);
}
