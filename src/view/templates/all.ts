import type { Template } from '../generate/draft.ts';
import type { TemplateName } from './choose.ts';
import { algebraTemplate } from './dex/algebra.ts';
import { balancerTemplate } from './dex/balancer.ts';
import { curveTemplate } from './dex/curve.ts';
import { solidlyTemplate } from './dex/solidly.ts';
import { uniswapV2Template, uniswapV3Template } from './dex/uniswap.ts';
import { aaveTemplate } from './lending/aave.ts';
import { cometTemplate } from './lending/comet.ts';
import { compoundTemplate } from './lending/compound.ts';
import { bridgeTemplate } from './other/bridge.ts';
import { governorTemplate } from './other/governor.ts';
import { multisigTemplate } from './other/multisig.ts';
import { nftTemplate } from './other/nft.ts';
import { feedTemplate, pricesTemplate } from './other/oracle.ts';
import { tokenTemplate } from './other/token.ts';
import { chefTemplate } from './staking/chef.ts';
import { escrowTemplate } from './staking/escrow.ts';
import { liquidTemplate } from './staking/liquid.ts';
import { rewardsTemplate } from './staking/rewards.ts';
import { erc4626Template } from './vault/erc4626.ts';
import { olderVaultTemplate } from './vault/older.ts';

export const TEMPLATES: Record<TemplateName, Template> = {
  uniswapV2: uniswapV2Template,
  uniswapV3: uniswapV3Template,
  solidly: solidlyTemplate,
  algebra: algebraTemplate,
  curve: curveTemplate,
  balancer: balancerTemplate,
  aave: aaveTemplate,
  compound: compoundTemplate,
  comet: cometTemplate,
  erc4626: erc4626Template,
  olderVault: olderVaultTemplate,
  rewards: rewardsTemplate,
  chef: chefTemplate,
  escrow: escrowTemplate,
  liquid: liquidTemplate,
  token: tokenTemplate,
  nft: nftTemplate,
  feed: feedTemplate,
  prices: pricesTemplate,
  governor: governorTemplate,
  bridge: bridgeTemplate,
  multisig: multisigTemplate,
};
