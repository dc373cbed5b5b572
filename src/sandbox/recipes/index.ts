import type { Recipe } from '../build/steps.ts';
import { aave } from './aave.ts';
import { balancer } from './balancer.ts';
import { bot } from './bot.ts';
import { compound } from './compound.ts';
import { curve } from './curve.ts';
import { ens } from './ens.ts';
import { feeds } from './feeds.ts';
import { crv, gauge } from './gauge.ts';
import { multicall } from './multicall.ts';
import { governor } from './own/governor.ts';
import { liar } from './own/liar.ts';
import { staking } from './own/staking.ts';
import { upgradeable } from './own/upgradeable.ts';
import { vaults } from './own/vaults.ts';
import { workbench } from './own/workbench.ts';
import { tokens } from './tokens.ts';
import { uniswapV2 } from './uniswap-v2.ts';
import { uniswapV3 } from './uniswap-v3.ts';
import { yearn } from './yearn.ts';

/** Run in order: a recipe may use whatever the ones before it deployed. */
export const RECIPES: Recipe[] = [
  multicall,
  tokens,
  feeds,
  curve,
  crv,
  aave,
  uniswapV2,
  uniswapV3,
  gauge,
  compound,
  balancer,
  vaults,
  yearn,
  staking,
  governor,
  liar,
  upgradeable,
  workbench,
  ens,
  bot,
];
