import type { Interface } from './interface.ts';

const SWAP_END = 'address[] path, address to, uint256 deadline';
const ETH_LIMITS = 'uint256 amountTokenMin, uint256 amountETHMin, address to, uint256 deadline';
const PAIR_LIMITS = 'uint256 amountAMin, uint256 amountBMin, address to, uint256 deadline';
const PERMIT = 'bool approveMax, uint8 v, bytes32 r, bytes32 s';

/** What Uniswap's pair and Solidly's pool have in common. */
const PAIR = `
  token0() view returns (address)
  token1() view returns (address)
  mint(address to) returns (uint256 liquidity)
  burn(address to) returns (uint256 amount0, uint256 amount1)
  swap(uint256 amount0Out, uint256 amount1Out, address to, bytes data)
  skim(address to)
  sync()`;
const PAIR_EVENTS = `
  event Mint(address indexed sender, uint256 amount0, uint256 amount1)
  event Burn(address indexed sender, uint256 amount0, uint256 amount1, address indexed to)
  event Swap(address indexed sender, uint256 amount0In, uint256 amount1In, uint256 amount0Out, uint256 amount1Out, address indexed to)`;

export const UNISWAP_V2: Interface[] = [
  {
    name: 'Uniswap V2 pair',
    core: `${PAIR}
      factory() view returns (address)
      getReserves() view returns (uint112 reserve0, uint112 reserve1, uint32 blockTimestampLast)
      price0CumulativeLast() view returns (uint256)
      price1CumulativeLast() view returns (uint256)
      kLast() view returns (uint256)`,
    extra: `${PAIR_EVENTS}
      MINIMUM_LIQUIDITY() view returns (uint256)
      initialize(address token0, address token1)
      event Sync(uint112 reserve0, uint112 reserve1)`,
  },
  {
    name: 'Solidly pool',
    core: `${PAIR}
      getReserves() view returns (uint256 reserve0, uint256 reserve1, uint256 blockTimestampLast)
      stable() view returns (bool)
      reserve0() view returns (uint256)
      reserve1() view returns (uint256)
      tokens() view returns (address token0, address token1)
      metadata() view returns (uint256 dec0, uint256 dec1, uint256 r0, uint256 r1, bool st, address t0, address t1)
      getAmountOut(uint256 amountIn, address tokenIn) view returns (uint256)
      quote(address tokenIn, uint256 amountIn, uint256 granularity) view returns (uint256 amountOut)
      observationLength() view returns (uint256)
      claimable0(address account) view returns (uint256)
      claimable1(address account) view returns (uint256)
      claimFees() returns (uint256 claimed0, uint256 claimed1)`,
    extra: `${PAIR_EVENTS}
      factory() view returns (address)
      observations(uint256 index) view returns (uint256 timestamp, uint256 reserve0Cumulative, uint256 reserve1Cumulative)
      event Sync(uint256 reserve0, uint256 reserve1)
      event Fees(address indexed sender, uint256 amount0, uint256 amount1)
      event Burn(address indexed sender, address indexed to, uint256 amount0, uint256 amount1)
      event Swap(address indexed sender, address indexed to, uint256 amount0In, uint256 amount1In, uint256 amount0Out, uint256 amount1Out)`,
  },
  {
    name: 'Uniswap V2 factory',
    core: `
      feeTo() view returns (address)
      feeToSetter() view returns (address)
      getPair(address tokenA, address tokenB) view returns (address pair)
      allPairs(uint256 index) view returns (address pair)
      allPairsLength() view returns (uint256)
      createPair(address tokenA, address tokenB) returns (address pair)
      setFeeTo(address feeTo)
      setFeeToSetter(address feeToSetter)`,
    extra: 'event PairCreated(address indexed token0, address indexed token1, address pair, uint256 count)',
  },
  {
    name: 'Uniswap V2 router',
    core: `
      factory() view returns (address)
      WETH() view returns (address)
      quote(uint256 amountA, uint256 reserveA, uint256 reserveB) view returns (uint256 amountB)
      getAmountOut(uint256 amountIn, uint256 reserveIn, uint256 reserveOut) view returns (uint256 amountOut)
      getAmountIn(uint256 amountOut, uint256 reserveIn, uint256 reserveOut) view returns (uint256 amountIn)
      getAmountsOut(uint256 amountIn, address[] path) view returns (uint256[] amounts)
      getAmountsIn(uint256 amountOut, address[] path) view returns (uint256[] amounts)
      addLiquidity(address tokenA, address tokenB, uint256 amountADesired, uint256 amountBDesired, ${PAIR_LIMITS}) returns (uint256 amountA, uint256 amountB, uint256 liquidity)
      addLiquidityETH(address token, uint256 amountTokenDesired, ${ETH_LIMITS}) payable returns (uint256 amountToken, uint256 amountETH, uint256 liquidity)
      removeLiquidity(address tokenA, address tokenB, uint256 liquidity, ${PAIR_LIMITS}) returns (uint256 amountA, uint256 amountB)
      removeLiquidityETH(address token, uint256 liquidity, ${ETH_LIMITS}) returns (uint256 amountToken, uint256 amountETH)
      swapExactTokensForTokens(uint256 amountIn, uint256 amountOutMin, ${SWAP_END}) returns (uint256[] amounts)
      swapTokensForExactTokens(uint256 amountOut, uint256 amountInMax, ${SWAP_END}) returns (uint256[] amounts)
      swapExactETHForTokens(uint256 amountOutMin, ${SWAP_END}) payable returns (uint256[] amounts)
      swapTokensForExactETH(uint256 amountOut, uint256 amountInMax, ${SWAP_END}) returns (uint256[] amounts)
      swapExactTokensForETH(uint256 amountIn, uint256 amountOutMin, ${SWAP_END}) returns (uint256[] amounts)
      swapETHForExactTokens(uint256 amountOut, ${SWAP_END}) payable returns (uint256[] amounts)`,
    extra: `
      removeLiquidityWithPermit(address tokenA, address tokenB, uint256 liquidity, ${PAIR_LIMITS}, ${PERMIT}) returns (uint256 amountA, uint256 amountB)
      removeLiquidityETHWithPermit(address token, uint256 liquidity, ${ETH_LIMITS}, ${PERMIT}) returns (uint256 amountToken, uint256 amountETH)
      removeLiquidityETHSupportingFeeOnTransferTokens(address token, uint256 liquidity, ${ETH_LIMITS}) returns (uint256 amountETH)
      removeLiquidityETHWithPermitSupportingFeeOnTransferTokens(address token, uint256 liquidity, ${ETH_LIMITS}, ${PERMIT}) returns (uint256 amountETH)
      swapExactTokensForTokensSupportingFeeOnTransferTokens(uint256 amountIn, uint256 amountOutMin, ${SWAP_END})
      swapExactETHForTokensSupportingFeeOnTransferTokens(uint256 amountOutMin, ${SWAP_END}) payable
      swapExactTokensForETHSupportingFeeOnTransferTokens(uint256 amountIn, uint256 amountOutMin, ${SWAP_END})`,
  },
];
