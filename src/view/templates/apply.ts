import type { Family, Kind } from '../../schema/schema.ts';
import type { SchemaDraft } from '../generate/draft.ts';
import { aaveTemplate } from './aave.ts';
import { compoundTemplate } from './compound.ts';
import { curveTemplate } from './curve.ts';
import { addShareUnits, isToken, tokenTemplate } from './token.ts';
import { uniswapV2Template, uniswapV3Template } from './uniswap.ts';
import { vaultTemplate } from './vault.ts';

const EVERYDAY =
  /^(swap|exchange|deposit|supply|withdraw|borrow|repay|mint|redeem|provide|remove|collect|stake|unstake|claim)/;
/** With Overview, Activity, Functions and Contract, the tabs stay on the keys 1 to 8. */
const MAX_ACTION_TABS = 4;

const TEMPLATES: Record<Family, [Kind, (draft: SchemaDraft) => void]> = {
  UniswapV2Pool: ['dex', uniswapV2Template],
  UniswapV3Pool: ['dex', uniswapV3Template],
  // One manager holds every V4 pool, so its address has no price of its own.
  UniswapV4Pool: ['dex', genericTemplate],
  CurvePool: ['dex', curveTemplate],
  DEX_GENERIC: ['dex', genericTemplate],
  AaveV3Market: ['lending', aaveTemplate],
  CompoundMarket: ['lending', compoundTemplate],
  LENDING_GENERIC: ['lending', genericTemplate],
  ERC4626Vault: ['vault', vaultTemplate],
  UNKNOWN: ['other', genericTemplate],
};

export function applyTemplate(draft: SchemaDraft): void {
  const isPlainToken = draft.schema.family === 'UNKNOWN' && isToken(draft);
  const [kind, template] = isPlainToken ? (['token', tokenTemplate] as const) : TEMPLATES[draft.schema.family];
  draft.schema.kind = kind;
  if (isToken(draft)) addShareUnits(draft);
  template(draft);
}

/** Everyday writes become tabs, unless they take raw bytes, which nobody can be prompted for. */
function genericTemplate(draft: SchemaDraft): void {
  const everyday = draft.schema.action_forms.filter(
    (form) => form.prominence === 'other' && EVERYDAY.test(form.fn_name) && !/\bbytes\b/.test(form.fn_signature),
  );
  const shortestFirst = everyday.toSorted((a, b) => a.fn_name.length - b.fn_name.length);
  const distinct = shortestFirst.filter((form, index) => form.fn_name !== shortestFirst[index - 1]?.fn_name);
  for (const form of distinct.slice(0, MAX_ACTION_TABS)) form.prominence = 'primary';
}
