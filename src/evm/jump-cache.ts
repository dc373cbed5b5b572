import type { EVM } from '@ethereumjs/evm';

interface Analyser {
  _getValidJumpDestinations?(code: Uint8Array): unknown;
}

const analyses = new WeakMap<Uint8Array, unknown>();
let isInstalled = false;

/**
 * The library scans a contract's whole code at every call into it, which is half the time of a run. It has no option
 * for a cache and does not export its interpreter, so one is added to the first that turns up. All machines here have
 * the same rules, so they can share results. If the method is renamed, runs are only slower.
 */
export function cacheJumpAnalysis(evm: EVM): void {
  if (isInstalled) return;
  evm.events.on('afterMessage', ({ execResult: { runState } }) => {
    if (isInstalled || !runState) return;
    isInstalled = true;
    const prototype: Analyser = Object.getPrototypeOf(runState.interpreter);
    const analyse = prototype._getValidJumpDestinations;
    if (!analyse) return;
    prototype._getValidJumpDestinations = function (code: Uint8Array): unknown {
      if (!analyses.has(code)) analyses.set(code, analyse.call(this, code));
      return analyses.get(code);
    };
  });
}
