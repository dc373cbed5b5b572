import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/browser.ts';

export default defineConfig({
  testDir: 'e2e',
  timeout: 60_000,
  // A change on the chain shows at the next poll, which is up to 5 s away.
  expect: { timeout: 12_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { viewport: { width: 1440, height: 900 }, launchOptions: await launchOptions(), screenshot: 'only-on-failure' },
});
