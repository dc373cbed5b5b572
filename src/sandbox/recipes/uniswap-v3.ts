import { type Address, maxUint256, stringToHex } from 'viem';
import { SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { PINS } from '../build/pins.ts';
import { adopt, call, hardhat, type Origin, place, type Recipe, type Step } from '../build/steps.ts';
import { DEPLOYER } from './accounts.ts';
import { approveAll, DAI, type Token, USDC, USDT, WETH, worth } from './tokens.ts';
import { V2_FACTORY } from './uniswap-v2.ts';

export interface Pool {
  address: Address;
  token0: Token;
  token1: Token;
  fee: number;
  tickSpacing: number;
}

const FACTORY = '0x1F98431c8aD98523631AE4a59f267346ea31F984';
const SWAP_ROUTER = '0xE592427A0AEce92De3Edee1F18E0157C05861564';
const SWAP_ROUTER_02 = '0x68b3465833fb72A70ecDF485E0e4C7bD8665Fc45';
const QUOTER_V2 = '0x61fFE014bA17989E743c5F6cB21bF9697530B21e';
const POSITION_MANAGER = SANDBOX_CONTRACTS.positions.address;
const DESCRIPTOR = '0x91ae842A5Ffd8d12023116943e72A606179294f3';
const DESCRIPTOR_LIBRARY = '0x42B24A95702b9986e82d421cC3568932790A48Ec';

export const USDC_WETH: Pool = {
  address: SANDBOX_CONTRACTS.v3Pool.address,
  token0: USDC,
  token1: WETH,
  fee: 500,
  tickSpacing: 10,
};
export const DAI_WETH: Pool = {
  address: '0xC2e9F25Be6257c210d7Adf0D4Cd6E3E881ba25f8',
  token0: DAI,
  token1: WETH,
  fee: 3000,
  tickSpacing: 60,
};
export const USDC_USDT: Pool = {
  address: '0x3416cF6C708Da44DB2624D63ea0AAef7113527C6',
  token0: USDC,
  token1: USDT,
  fee: 100,
  tickSpacing: 1,
};

const core = (source: string): Origin => hardhat(PINS.uniswapV3Core, `contracts/${source}`);
const periphery = (source: string): Origin => hardhat(PINS.uniswapV3Periphery, `contracts/${source}`);

/** Base units of token1 for one of token0, at the start. */
function startingRatio({ token0, token1 }: Pool): number {
  return Number(worth(token1, 3_000)) / Number(worth(token0, 3_000));
}

/** The pool's `sqrtPriceX96` when token1 is worth `premium` times its starting price. */
export function sqrtPriceAt(pool: Pool, premium: number): bigint {
  return BigInt(Math.round(Math.sqrt(startingRatio(pool) / premium) * 2 ** 96));
}

function create(pool: Pool): Step[] {
  const key = [pool.token0.address, pool.token1.address, pool.fee];
  return [
    call(POSITION_MANAGER, 'createAndInitializePoolIfNecessary', [...key, sqrtPriceAt(pool, 1)]),
    adopt(pool.address, core('UniswapV3Pool')),
  ];
}

/** A position that reaches `ticks` either side of the starting price. A tick is 0.01%. */
function mint(pool: Pool, ticks: number, dollarsEachSide: number, recipient: Address = DEPLOYER): Step {
  const centre = Math.log(startingRatio(pool)) / Math.log(1.0001);
  const usable = (tick: number): number => Math.round(tick / pool.tickSpacing) * pool.tickSpacing;
  return call(POSITION_MANAGER, 'mint', [
    {
      token0: pool.token0.address,
      token1: pool.token1.address,
      fee: pool.fee,
      tickLower: usable(centre - ticks),
      tickUpper: usable(centre + ticks),
      amount0Desired: worth(pool.token0, dollarsEachSide),
      amount1Desired: worth(pool.token1, dollarsEachSide),
      amount0Min: 0n,
      amount1Min: 0n,
      recipient,
      deadline: maxUint256,
    },
  ]);
}

export const uniswapV3: Recipe = {
  title: 'Uniswap V3',
  steps: [
    place(FACTORY, core('UniswapV3Factory')),
    call(FACTORY, 'enableFeeAmount', [USDC_USDT.fee, USDC_USDT.tickSpacing]),
    place(DESCRIPTOR_LIBRARY, periphery('libraries/NFTDescriptor')),
    place(DESCRIPTOR, periphery('NonfungibleTokenPositionDescriptor'), [
      WETH.address,
      stringToHex('ETH', { size: 32 }),
    ]),
    place(POSITION_MANAGER, periphery('NonfungiblePositionManager'), [FACTORY, WETH.address, DESCRIPTOR]),
    place(SWAP_ROUTER, periphery('SwapRouter'), [FACTORY, WETH.address]),
    place(QUOTER_V2, periphery('lens/QuoterV2'), [FACTORY, WETH.address]),
    place(SWAP_ROUTER_02, hardhat(PINS.uniswapRouters, 'contracts/SwapRouter02'), [
      V2_FACTORY,
      FACTORY,
      POSITION_MANAGER,
      WETH.address,
    ]),

    ...[USDC_WETH, DAI_WETH, USDC_USDT].flatMap(create),
    call(USDC_WETH.address, 'increaseObservationCardinalityNext', [64]),
    ...approveAll([WETH, USDC, DAI, USDT], POSITION_MANAGER),
    mint(USDC_WETH, 30_000, 5_000_000),
    mint(USDC_WETH, 3_000, 5_500_000),
    mint(USDC_WETH, 800, 2_000_000),
    mint(DAI_WETH, 30_000, 2_000_000),
    mint(DAI_WETH, 3_000, 2_000_000),
    mint(USDC_USDT, 2_000, 2_000_000),
    mint(USDC_USDT, 50, 3_000_000),
    mint(USDC_WETH, 1_000, 3_000, SANDBOX_WALLET),
  ],
};
