import type { Template } from '../generate/draft.ts';
import type { TemplateName } from './choose.ts';
import { uniswapV2Template, uniswapV3Template } from './dex/uniswap.ts';

/** Only Uniswap's templates are in the app's first script. */
export const LOADERS: Record<TemplateName, () => Promise<Template>> = {
  uniswapV2: async () => uniswapV2Template,
  uniswapV3: async () => uniswapV3Template,
  solidly: async () => (await import('./dex/solidly.ts')).solidlyTemplate,
  algebra: async () => (await import('./dex/algebra.ts')).algebraTemplate,
  curve: async () => (await import('./dex/curve.ts')).curveTemplate,
  balancer: async () => (await import('./dex/balancer.ts')).balancerTemplate,
  aave: async () => (await import('./lending/aave.ts')).aaveTemplate,
  compound: async () => (await import('./lending/compound.ts')).compoundTemplate,
  comet: async () => (await import('./lending/comet.ts')).cometTemplate,
  erc4626: async () => (await import('./vault/erc4626.ts')).erc4626Template,
  olderVault: async () => (await import('./vault/older.ts')).olderVaultTemplate,
  rewards: async () => (await import('./staking/rewards.ts')).rewardsTemplate,
  chef: async () => (await import('./staking/chef.ts')).chefTemplate,
  escrow: async () => (await import('./staking/escrow.ts')).escrowTemplate,
  liquid: async () => (await import('./staking/liquid.ts')).liquidTemplate,
  token: async () => (await import('./other/token.ts')).tokenTemplate,
  nft: async () => (await import('./other/nft.ts')).nftTemplate,
  feed: async () => (await import('./other/oracle.ts')).feedTemplate,
  prices: async () => (await import('./other/oracle.ts')).pricesTemplate,
  governor: async () => (await import('./other/governor.ts')).governorTemplate,
  bridge: async () => (await import('./other/bridge.ts')).bridgeTemplate,
  multisig: async () => (await import('./other/multisig.ts')).multisigTemplate,
};
