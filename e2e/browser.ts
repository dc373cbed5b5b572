import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { chromium, type LaunchOptions } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
/** Chromium must contact nothing by itself, and resolve no name but loopback's. */
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*, EXCLUDE localhost',
];

function findBrowser(): string | undefined {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

function attempt(command: string, ...args: string[]): void {
  try {
    execFileSync(command, args, {
      stdio: 'inherit',
      timeout: 300_000,
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  } catch {
    console.error(`${command} ${args.join(' ')} did not succeed.`);
  }
}

/** A Chromium on PATH, else Playwright's download, else Debian's package when run as root. */
export async function launchOptions(): Promise<LaunchOptions> {
  if (!findBrowser())
    attempt(
      process.execPath,
      createRequire(import.meta.url).resolve('@playwright/test/cli'),
      'install',
      '--no-shell',
      'chromium',
    );
  if (!findBrowser() && process.getuid?.() === 0) {
    attempt('apt-get', 'update', '-qq');
    attempt('apt-get', 'install', '-y', '-qq', '--no-install-recommends', 'chromium');
  }
  const executablePath = findBrowser();
  if (!executablePath) throw new Error('No browser was found and none could be installed. Put chromium on PATH.');
  return { executablePath, args: QUIET };
}
