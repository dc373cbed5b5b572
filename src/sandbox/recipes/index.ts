import type { Recipe } from '../build/steps.ts';
import { aave } from './aave.ts';
import { bot } from './bot.ts';
import { curve } from './curve.ts';
import { ens } from './ens.ts';
import { feeds } from './feeds.ts';
import { multicall } from './multicall.ts';
import { tokens } from './tokens.ts';
import { uniswapV2 } from './uniswap-v2.ts';
import { uniswapV3 } from './uniswap-v3.ts';
import { upgradeable } from './upgradeable.ts';
import { vaults } from './vaults.ts';
import { workbench } from './workbench.ts';

/** Run in order: a recipe may use whatever the ones before it deployed. */
export const RECIPES: Recipe[] = [
  multicall,
  tokens,
  feeds,
  aave,
  uniswapV2,
  uniswapV3,
  curve,
  vaults,
  upgradeable,
  workbench,
  ens,
  bot,
];
