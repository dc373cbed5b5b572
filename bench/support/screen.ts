import type { Page } from '@playwright/test';

/** What xterm really shows, as against the hidden accessibility tree. */
export const XTERM_ROWS = '.xterm-rows';

/** All of these texts, inside one element. */
export interface Sight {
  selector: string;
  texts: readonly string[];
}

/** By the system clock, except for `elapsed`, which is finer. */
export interface Span {
  from: number;
  to: number;
  elapsed: number;
}

declare global {
  var sighting: Promise<Span>;
}

export function onScreen(...texts: string[]): Sight {
  return { selector: XTERM_ROWS, texts };
}

/** From the start of navigation until the page shows what it should. */
export async function timeLink(page: Page, url: string, sight: Sight): Promise<Span> {
  await page.addInitScript(watch, { ...sight, isFromKey: false });
  await page.goto(url, { waitUntil: 'commit' });
  return page.evaluate(() => sighting);
}

/** From the key's own timestamp, which includes any wait for a busy page, until its effect shows. */
export async function timeKey(page: Page, key: string, sight: Sight): Promise<Span> {
  await page.evaluate(watch, { ...sight, isFromKey: true });
  await page.keyboard.press(key);
  return page.evaluate(() => sighting);
}

export async function waitFor(page: Page, sight: Sight): Promise<void> {
  await page.evaluate(watch, { ...sight, isFromKey: false });
  await page.evaluate(() => sighting);
}

/** Runs in the page. Its inner functions are methods, since tsx wraps other named functions in a helper of its own. */
function watch({ selector, texts, isFromKey }: Sight & { isFromKey: boolean }): void {
  let start = isFromKey ? undefined : 0;
  if (isFromKey) addEventListener('keydown', (event) => (start = event.timeStamp), { capture: true, once: true });
  globalThis.sighting = new Promise((resolve, reject) => {
    const watcher = {
      missing(): string[] {
        const shown = document.querySelector(selector)?.textContent?.replaceAll('\u00a0', ' ') ?? '';
        return texts.filter((text) => !shown.includes(text));
      },
      check(): void {
        if (start === undefined || watcher.missing().length > 0) return;
        const [elapsed, to] = [performance.now() - start, Date.now()];
        observer.disconnect();
        clearTimeout(timer);
        resolve({ from: Math.floor(to - elapsed), to, elapsed });
      },
    };
    const observer = new MutationObserver(watcher.check);
    const timer = setTimeout(() => reject(new Error(`The page never showed ${watcher.missing().join(' | ')}`)), 20_000);
    observer.observe(document, { childList: true, characterData: true, subtree: true });
    if (isFromKey && watcher.missing().length === 0) reject(new Error(`${texts.join(' | ')} showed before the key.`));
    watcher.check();
  });
}
