import type { Address } from 'viem';

export interface SandboxContract {
  address: Address;
  name: string;
  /** A few words for the home screen. */
  note: string;
}

/** Contracts to try. Protocols sit at their mainnet addresses; the sandbox's own contracts at arbitrary ones. */
export const SANDBOX_CONTRACTS = {
  v3Pool: {
    address: '0x88e6A0c2dDD26FEEb64F039a2c41296FcB3f5640',
    name: 'Uniswap V3 USDC/WETH 0.05%',
    note: 'Swap and watch the price',
  },
  v2Pair: {
    address: '0xB4e16d0168e52d35CaCD2c6185b44281Ec28C9Dc',
    name: 'Uniswap V2 USDC/WETH',
    note: 'Constant-product pair',
  },
  aavePool: { address: '0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2', name: 'Aave V3 Pool', note: 'Supply and borrow' },
  vault: { address: '0xDCc76076aCf26D736ca1Be44fffe1B0b35B62F82', name: 'USDC Vault', note: 'ERC-4626, a stand-in' },
  curvePool: {
    address: '0xA5407eAE9Ba41422680e2e00537571bcC53efBfD',
    name: 'Curve sUSD Pool',
    note: 'Four stablecoins; sUSD is a stand-in',
  },
  weth: { address: '0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2', name: 'WETH', note: 'Wrap and unwrap ether' },
  usdc: { address: '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48', name: 'USDC', note: 'Token behind a proxy' },
  dai: { address: '0x6B175474E89094C44Da98b954EedeAC495271d0F', name: 'DAI', note: 'Maker stablecoin' },
  usdt: { address: '0xdAC17F958D2ee523a2206206994597C13D831ec7', name: 'USDT', note: 'Returns no bool, a stand-in' },
  unverifiedVault: {
    address: '0x5cA4acEe5FCAABe0D2807C26033E3f460c600BA0',
    name: 'Unverified WETH Vault',
    note: 'No published ABI, a stand-in',
  },
  upgradeable: {
    address: '0x25FE2Cc8e21030c1FfECc06ce38339B99F3cd7e5',
    name: 'Upgradeable Counter',
    note: 'A demo proxy that you can upgrade',
  },
  workbench: {
    address: '0x22d234C8a8Aa07Ab0d88E443F85CDF35b6023666',
    name: 'Workbench',
    note: 'A demo form for every ABI type',
  },
  gauge: {
    address: '0xA90996896660DEcC6E997655E065b23788857849',
    name: 'Curve sUSD Gauge',
    note: 'Stake LP tokens for CRV',
  },
  cUsdc: {
    address: '0x39AA39c021dfbaE8faC545936693aC917d5E7563',
    name: 'Compound V2 cUSDC',
    note: 'Supply and borrow',
  },
  comptroller: {
    address: '0x3d9819210A31b4961b30EF54bE2aeD79B9c9Cd3B',
    name: 'Compound V2 Comptroller',
    note: 'Collateral and markets',
  },
  yearnVault: {
    address: '0x19D3364A399d251E894aC732651be8B0E4e85001',
    name: 'Yearn V2 DAI Vault',
    note: 'Older than ERC-4626',
  },
  balancerPool: {
    address: '0x96646936b91d6B9D7D0c47C496AfBF3D6ec7B6f8',
    name: 'Balancer V2 USDC/WETH',
    note: 'Weighted pool',
  },
  positions: {
    address: '0xC36442b4a4522E871399CD717aBDD847Ab11FE88',
    name: 'Uniswap V3 Positions',
    note: 'Liquidity as NFTs',
  },
  ethFeed: {
    address: '0x5f4eC3Df9cbd43714FE2740f5E3616155c5b8419',
    name: 'ETH / USD Feed',
    note: 'Oracle, a stand-in',
  },
  governor: { address: '0x51603D1B7CC6CBC5f38F46F941c1D6aF835DE941', name: 'Governor', note: 'One open proposal' },
  staking: {
    address: '0x15c49cc71B5f67210DA51B7cd20Cfd4B2F7444a6',
    name: 'Unverified Staking',
    note: 'No published ABI, a stand-in',
  },
  liar: { address: '0x788f48e4D6207F9B2283C30A9Efa4D6Bc93C9146', name: 'Liar', note: 'A demo whose names lie' },
} as const satisfies Record<string, SandboxContract>;

/** The implementations that `upgradeable` can point to. It starts on the first. */
export const SANDBOX_UPGRADES = [
  '0x41405B2F897109b6a45E7F0BF687A0EA7EBAb5Ce',
  '0xd3b57148aFe76A5303726b16967c3226F70527Df',
] as const satisfies readonly Address[];
