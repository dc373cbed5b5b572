import { createContext, useContext } from 'react';

export interface Navigation {
  /** The forms that have tabs, by form id. */
  actionTabs: readonly { id: string; label: string }[];
  /** Shows a form in its tab, or else in a modal. `preset` fills parameters by name. */
  openForm(id: string, preset?: Record<string, string>): void;
}

export const NavigationContext = createContext<Navigation>(undefined as never);

export function useNavigation(): Navigation {
  return useContext(NavigationContext);
}
