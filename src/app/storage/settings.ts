import { createStore } from 'zustand/vanilla';
import { DEFAULT_SETTINGS, type Settings } from '../../screens/settings.ts';

/** The database is the record. This copy can be read at once, which the first request cannot do without. */
const MIRROR = 'sanctum:settings';

function readMirror(): Settings | undefined {
  try {
    const stored: Partial<Settings> | null = JSON.parse(localStorage.getItem(MIRROR) ?? 'null');
    return stored ? { ...DEFAULT_SETTINGS, ...stored } : undefined;
  } catch {
    return undefined;
  }
}

function writeMirror(next: Settings): void {
  settings.setState(next, true);
  localStorage.setItem(MIRROR, JSON.stringify(next));
}

const mirrored = readMirror();

/** On a first visit the database is known to be empty, so its code need not load before the first values. */
export const hasVisited: boolean = mirrored !== undefined;

export const settings = createStore<Settings>(() => mirrored ?? DEFAULT_SETTINGS);

export async function changeSettings(change: Partial<Settings>): Promise<void> {
  const next = { ...settings.getState(), ...change };
  writeMirror(next);
  await (await import('./database.ts')).saveSettings(next);
}

/** Restores the copy from the database, if it has been lost. */
export async function restoreSettings(): Promise<void> {
  if (readMirror()) return;
  const stored = await (await import('./database.ts')).loadSettings();
  if (!readMirror()) writeMirror({ ...DEFAULT_SETTINGS, ...stored });
}

// Another tab has changed them.
addEventListener('storage', ({ key }) => {
  if (key === MIRROR) settings.setState(readMirror() ?? DEFAULT_SETTINGS, true);
});
