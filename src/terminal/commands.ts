import { createContext, useContext, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';

/** One thing that the user can do. The same entry gives its key, its palette line, its help line and its click target. */
export interface Command {
  title: string;
  run(): void;
  /** As `keyName` spells them. The first is the one shown. */
  keys?: readonly string[];
  /** Puts it in the key bar under this word. */
  hint?: string;
}

interface Registration {
  layer: object | undefined;
  commands: { current: readonly Command[] };
}

/** Each modal provides its own identity. The screen beneath all modals is `undefined`. */
export const LayerContext = createContext<object | undefined>(undefined);

export const useRegistry = create<{ registrations: Registration[]; modals: object[] }>(() => ({
  registrations: [],
  modals: [],
}));

export function useCommands(list: readonly (Command | false | undefined)[]): void {
  const layer = useContext(LayerContext);
  const commands = useRef<readonly Command[]>([]);
  const present = list.filter((command) => typeof command === 'object');
  const outline = present.map(({ keys, hint }) => `${keys}:${hint}`).join();
  useLayoutEffect(() => {
    commands.current = present;
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: the key bar redraws only when the outline changes.
  useLayoutEffect(() => {
    const registration = { layer, commands };
    useRegistry.setState(({ registrations }) => ({ registrations: [registration, ...registrations] }));
    return () =>
      useRegistry.setState(({ registrations }) => ({
        registrations: registrations.filter((other) => other !== registration),
      }));
  }, [layer, outline]);
}

/** The latest to mount come first, so a screen's command outranks the app's for the same key. */
export function commandsOf(layer: object | undefined): Command[] {
  return useRegistry
    .getState()
    .registrations.flatMap((registration) => (registration.layer === layer ? registration.commands.current : []));
}

export function commandFor(key: string): Command | undefined {
  return commandsOf(useRegistry.getState().modals.at(-1)).find((command) => command.keys?.includes(key));
}

const SHORT_NAMES: Record<string, string | undefined> = { Escape: 'Esc', Backspace: '⌫' };

export function keyLabel(command: Command): string {
  const key = command.keys?.[0] ?? '';
  return SHORT_NAMES[key] ?? key;
}
