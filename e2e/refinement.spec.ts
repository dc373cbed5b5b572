import type { Page } from '@playwright/test';
import { at, ME } from './support/chain.ts';
import { test as base, expect } from './support/fixtures.ts';
import { type ModelRequest, type ModelServer, startModel } from './support/model.ts';

const DELTA = JSON.stringify({
  fields: [
    { id: 'price', label: 'Exchange price' },
    { id: 'A', label: 'Curve steepness', group: 'Parameters' },
    { id: 'fee', label: 'Fee paid in WBTC' },
  ],
});

const test = base.extend<{ model: ModelServer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  model: async ({}, use) => {
    const model = await startModel();
    await use(model);
    await model.close();
  },
});

/** Contracts that are discovered meanwhile are asked about too. */
function aboutPool({ requests }: ModelServer): ModelRequest[] {
  return requests.filter(({ body }) => body.includes(at.curvePool));
}

async function openModelDialog(page: Page): Promise<void> {
  await page.keyboard.press(':');
  await expect(page.getByRole('dialog', { name: 'Commands' })).toBeAttached();
  await page.keyboard.type('Model for labels');
  await page.keyboard.press('Enter');
}

async function fillModel(page: Page, provider: string, url: string): Promise<void> {
  await openModelDialog(page);
  await page.getByRole('radio', { name: provider }).click();
  await page.getByLabel('Endpoint').fill(url);
  await page.getByLabel('Model name').fill('claude-haiku-4-5');
  await page.getByLabel('API key').fill('sk-test');
}

test('a model relabels the open pool without losing a typed amount, and is asked once', async ({
  app,
  page,
  model,
}) => {
  await app.open(`${at.curvePool}?tab=swap`);
  await app.type('Amount', '12.5');
  await app.press('Escape');
  await fillModel(page, 'Anthropic', model.url);
  await page.getByRole('button', { name: 'Test' }).click();
  await expect(app.screen).toContainText('The model answered');

  // The reply is held back until the user is typing again.
  const held = new Promise<(reply: string) => void>((onAsked) => {
    model.reply = ({ body }) => (body.includes(at.curvePool) ? new Promise(onAsked) : '{}');
  });
  await page.getByRole('button', { name: 'Save' }).click();
  const release = await held;
  await app.input('Amount').click();
  release(DELTA);
  await expect(app.field('Exchange price')).toBeVisible();
  await expect(app.screen).toContainText('Refined');
  await expect(app.input('Amount')).toHaveValue('12.5');
  await expect(app.input('Amount')).toBeFocused();
  expect(aboutPool(model)[0]?.body).toContain('exchange(int128,int128,uint256,uint256)');
  expect(aboutPool(model)[0]?.body.toLowerCase()).not.toContain(ME.slice(2).toLowerCase());

  await app.open(at.curvePool);
  await page.reload();
  await expect(app.field('Curve steepness')).toBeVisible();
  await expect(app.screen).toContainText('Parameters');
  await expect(app.screen).not.toContainText('WBTC');

  await openModelDialog(page);
  await page.getByRole('button', { name: 'Remove' }).click();
  await expect(app.field('Amplification Coefficient')).toBeVisible();
  expect(aboutPool(model)).toHaveLength(1);
});

test('a bad reply leaves the template view', async ({ app, page, model }) => {
  model.reply = () => DELTA.slice(0, -2);
  await app.open(at.curvePool);
  await fillModel(page, 'OpenAI-compatible', model.url);
  await app.press('Enter');
  await expect(app.screen).toContainText('Labels were not refined');
  await expect(app.field('Amplification Coefficient')).toBeVisible();
  await expect(app.screen).toContainText('Generated');
  expect(aboutPool(model).map(({ path }) => path)).toEqual(['/v1/chat/completions']);
});

test('a relabelled, a moved and a hidden field survive a reload, until Reset', async ({ app, page }) => {
  const row = (name: string) => page.getByRole('listitem', { name, exact: true });
  await app.open(at.curvePool);
  // The key arrives with the code that loads after the first values, as the one for pinning does.
  await expect(app.screen).toContainText('p pin');
  await app.press('e');
  await row('Amplification Coefficient').click();
  await app.type('Label', 'Amp');
  await app.press('Enter');
  await expect(row('Amp')).toBeFocused();
  await app.press('Shift+ArrowUp', 'Shift+ArrowUp');
  await expect(row('Amp')).toBeFocused();
  await row('Fee').getByRole('checkbox').click();
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(app.field('Fee')).toBeHidden();

  await page.reload();
  await expect(app.screen).toContainText(/Amp .*Virtual price/);
  await expect(app.field('Fee')).toBeHidden();

  await app.press('e');
  await expect(row('Fee').getByRole('checkbox')).not.toBeChecked();
  await page.getByRole('button', { name: 'Reset' }).click();
  await app.press('Escape');
  await expect(app.screen).toContainText(/Virtual price.*Fee .*Amplification Coefficient/);
});
