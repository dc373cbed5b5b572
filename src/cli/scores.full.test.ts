import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { sanctum } from '../../test/cli.ts';
import { startRecording } from '../../test/recordings.ts';

// The scorer exits with 1 when a target is missed.
test.each(['files', 'kinds', 'meanings'])('the built command meets the target for %s', { timeout: 300_000 }, (part) => {
  expect(execFileSync(process.execPath, ['../shared/tools/score.mjs', part]).toString()).toContain(`${part}: `);
});

test.each([true, false])(
  'view gives the price of the recorded USDC/WETH pools, with Multicall3: %s',
  async (multicall) => {
    const { url, stop } = await startRecording('ethereum-2024-05.json.gz', { multicall });
    const view = async (address: string) =>
      JSON.parse((await sanctum(['view', address, '--rpc', url, '--offline', '--json'])).stdout);
    try {
      const [v2, v3] = [
        await view('0xb4e16d0168e52d35cacd2c6185b44281ec28c9dc'),
        await view('0x88e6a0c2ddd26feeb64f039a2c41296fcb3f5640'),
      ];
      // 54,350,227.84 USDC over 14,261.41 WETH, and 10^12 / (sqrtPriceX96 / 2^96)^2.
      expect([v2.title, v2.fields[0].text]).toEqual(['USDC/WETH', '3,811.00 USDC per WETH']);
      expect([v3.title, v3.fields[0].text]).toEqual(['USDC/WETH 0.05%', '3,807.66 USDC per WETH']);
    } finally {
      await stop();
    }
  },
);
