import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { chainAt } from './chain.ts';

export { expect };

/** Runs the built `sanctum` command on a free port, and waits for the address that it prints. */
export async function serve(
  ...flags: string[]
): Promise<{ url: string; child: ChildProcess; stop(): Promise<unknown> }> {
  const child = spawn(process.execPath, ['dist/cli/sanctum.js', ...flags, '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([
    once(child.stdout, 'data'),
    exited.then(() => Promise.reject(new Error('sanctum exited'))),
  ]);
  return { url: String(line).trim(), child, stop: () => (child.kill('SIGINT') ? exited : Promise.resolve()) };
}

export function driverOf(page: Page, url: string) {
  /** What xterm really shows. */
  const screen = page.locator('.xterm-rows');
  const dialog = (name: string): Locator => page.getByRole('dialog', { name, exact: true });
  const review = dialog('Review');
  const confirm = review.getByRole('button', { name: 'Confirm' });
  return {
    screen,
    dialog,
    review,
    confirm,
    /** A field of the view, or a line of a review, by its label. */
    field: (name: string): Locator => page.getByRole('group', { name, exact: true }).first(),
    input: (name: string): Locator => page.getByRole('textbox', { name, exact: true }),

    async open(path: string) {
      await page.goto(`${url}/#/sandbox/${path}`);
      await expect(screen).toContainText('Live #');
    },
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Types into a field once it has the focus. */
    async type(name: string, text: string) {
      await expect(page.getByRole('textbox', { name, exact: true })).toBeFocused();
      await page.keyboard.type(text);
    },
    /** Confirms the open review by keyboard, waits for it to be mined, and closes it. */
    async sign() {
      await expect(confirm).toBeFocused();
      await page.keyboard.press('Enter');
      await expect(review.getByRole('button', { name: 'Done' })).toBeFocused();
      await page.keyboard.press('Enter');
      await expect(review).toBeHidden();
    },
  };
}

interface Fixtures {
  chain: ReturnType<typeof chainAt>;
  app: ReturnType<typeof driverOf>;
}

/** Each worker has its own app and sandbox. Each test gets the chain as it started, and fails on any page error. */
export const test = base.extend<Fixtures, { server: { url: string; rpc: string } }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const { url, stop } = await serve('--no-open', '--no-trader');
      await use({ url, rpc: `${url}/sandbox/rpc` });
      await stop();
    },
    { scope: 'worker' },
  ],
  chain: [
    async ({ server }, use) => {
      const chain = chainAt(server.rpc);
      const id = await chain.client.snapshot();
      await use(chain);
      await chain.client.setAutomine(true);
      await chain.client.revert({ id });
    },
    { auto: true },
  ],
  app: async ({ page, server }, use) => {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await use(driverOf(page, server.url));
    expect(errors).toEqual([]);
  },
});
