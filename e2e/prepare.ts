// Fetches what the tests need, so that no test waits on a download or reaches past loopback.
import { startSandbox } from '../src/sandbox/sandbox.ts';
import { launchOptions } from './browser.ts';

await launchOptions();
const sandbox = await startSandbox({ trader: false, onProgress: (message) => console.error(message) });
await sandbox.stop();
