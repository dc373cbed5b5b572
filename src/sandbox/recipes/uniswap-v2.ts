import { type Address, maxUint256 } from 'viem';
import { SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { PINS } from '../build/pins.ts';
import { adopt, call, packaged, place, type Recipe, type Step } from '../build/steps.ts';
import { DEPLOYER } from './accounts.ts';
import { approveAll, USDC, WETH, worth } from './tokens.ts';

export const V2_FACTORY = '0x5C69bEe701ef814a2B6a3EDD4B1652CB9cc5aA6f';
const ROUTER = '0x7a250d5630B4cF539739dF2C5dAcb4c659F2488D';

function addLiquidity(owner: Address, dollarsEachSide: number): Step {
  const amounts = [worth(USDC, dollarsEachSide), worth(WETH, dollarsEachSide)];
  return call(ROUTER, 'addLiquidity', [USDC.address, WETH.address, ...amounts, 0n, 0n, owner, maxUint256]);
}

export const uniswapV2: Recipe = {
  title: 'Uniswap V2',
  steps: [
    place(V2_FACTORY, packaged(PINS.uniswapV2Core, 'build/UniswapV2Factory.json'), [DEPLOYER]),
    place(ROUTER, packaged(PINS.uniswapV2Periphery, 'build/UniswapV2Router02.json'), [V2_FACTORY, WETH.address]),
    ...approveAll([USDC, WETH], ROUTER),
    addLiquidity(DEPLOYER, 9_000_000),
    addLiquidity(SANDBOX_WALLET, 3_000),
    adopt(SANDBOX_CONTRACTS.v2Pair.address, packaged(PINS.uniswapV2Core, 'build/UniswapV2Pair.json')),
  ],
};
