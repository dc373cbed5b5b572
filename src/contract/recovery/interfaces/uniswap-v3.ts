import type { Interface } from './interface.ts';

const SLOT0 =
  'uint160 sqrtPriceX96, int24 tick, uint16 observationIndex, uint16 observationCardinality, uint16 observationCardinalityNext';
const SWAP =
  'address indexed sender, address indexed recipient, int256 amount0, int256 amount1, uint160 sqrtPriceX96, uint128 liquidity, int24 tick';
const PERMIT = 'uint8 v, bytes32 r, bytes32 s';

/** The second router is the first without the deadlines. */
function routerSwaps(deadline: string): string {
  const exactIn = `address recipient, ${deadline} uint256 amountIn, uint256 amountOutMinimum`;
  const exactOut = `address recipient, ${deadline} uint256 amountOut, uint256 amountInMaximum`;
  return `
    exactInputSingle((address tokenIn, address tokenOut, uint24 fee, ${exactIn}, uint160 sqrtPriceLimitX96) params) payable returns (uint256 amountOut)
    exactInput((bytes path, ${exactIn}) params) payable returns (uint256 amountOut)
    exactOutputSingle((address tokenIn, address tokenOut, uint24 fee, ${exactOut}, uint160 sqrtPriceLimitX96) params) payable returns (uint256 amountIn)
    exactOutput((bytes path, ${exactOut}) params) payable returns (uint256 amountIn)`;
}

const PERIPHERY = `
  factory() view returns (address)
  WETH9() view returns (address)
  refundETH() payable
  unwrapWETH9(uint256 amountMinimum, address recipient) payable
  unwrapWETH9WithFee(uint256 amountMinimum, address recipient, uint256 feeBips, address feeRecipient) payable
  sweepToken(address token, uint256 amountMinimum, address recipient) payable
  sweepTokenWithFee(address token, uint256 amountMinimum, address recipient, uint256 feeBips, address feeRecipient) payable
  selfPermit(address token, uint256 value, uint256 deadline, ${PERMIT}) payable
  selfPermitIfNecessary(address token, uint256 value, uint256 deadline, ${PERMIT}) payable
  selfPermitAllowed(address token, uint256 nonce, uint256 expiry, ${PERMIT}) payable
  selfPermitAllowedIfNecessary(address token, uint256 nonce, uint256 expiry, ${PERMIT}) payable
  uniswapV3SwapCallback(int256 amount0Delta, int256 amount1Delta, bytes data)`;

export const UNISWAP_V3: Interface[] = [
  {
    name: 'Uniswap V3 pool',
    core: `
      factory() view returns (address)
      token0() view returns (address)
      token1() view returns (address)
      fee() view returns (uint24)
      tickSpacing() view returns (int24)
      maxLiquidityPerTick() view returns (uint128)
      slot0() view returns (${SLOT0}, uint8 feeProtocol, bool unlocked)
      feeGrowthGlobal0X128() view returns (uint256)
      feeGrowthGlobal1X128() view returns (uint256)
      protocolFees() view returns (uint128 token0, uint128 token1)
      liquidity() view returns (uint128)
      ticks(int24 tick) view returns (uint128 liquidityGross, int128 liquidityNet, uint256 feeGrowthOutside0X128, uint256 feeGrowthOutside1X128, int56 tickCumulativeOutside, uint160 secondsPerLiquidityOutsideX128, uint32 secondsOutside, bool initialized)
      tickBitmap(int16 wordPosition) view returns (uint256)
      positions(bytes32 key) view returns (uint128 liquidity, uint256 feeGrowthInside0LastX128, uint256 feeGrowthInside1LastX128, uint128 tokensOwed0, uint128 tokensOwed1)
      observations(uint256 index) view returns (uint32 blockTimestamp, int56 tickCumulative, uint160 secondsPerLiquidityCumulativeX128, bool initialized)
      observe(uint32[] secondsAgos) view returns (int56[] tickCumulatives, uint160[] secondsPerLiquidityCumulativeX128s)
      snapshotCumulativesInside(int24 tickLower, int24 tickUpper) view returns (int56 tickCumulativeInside, uint160 secondsPerLiquidityInsideX128, uint32 secondsInside)
      initialize(uint160 sqrtPriceX96)
      mint(address recipient, int24 tickLower, int24 tickUpper, uint128 amount, bytes data) returns (uint256 amount0, uint256 amount1)
      collect(address recipient, int24 tickLower, int24 tickUpper, uint128 amount0Requested, uint128 amount1Requested) returns (uint128 amount0, uint128 amount1)
      burn(int24 tickLower, int24 tickUpper, uint128 amount) returns (uint256 amount0, uint256 amount1)
      swap(address recipient, bool zeroForOne, int256 amountSpecified, uint160 sqrtPriceLimitX96, bytes data) returns (int256 amount0, int256 amount1)
      flash(address recipient, uint256 amount0, uint256 amount1, bytes data)
      increaseObservationCardinalityNext(uint16 observationCardinalityNext)
      setFeeProtocol(uint8 feeProtocol0, uint8 feeProtocol1)
      collectProtocol(address recipient, uint128 amount0Requested, uint128 amount1Requested) returns (uint128 amount0, uint128 amount1)`,
    // PancakeSwap widens the protocol fee and logs it with each swap. Slipstream has none.
    extra: `
      slot0() view returns (${SLOT0}, uint32 feeProtocol, bool unlocked)
      slot0() view returns (${SLOT0}, bool unlocked)
      event Swap(${SWAP})
      event Swap(${SWAP}, uint128 protocolFeesToken0, uint128 protocolFeesToken1)
      event Initialize(uint160 sqrtPriceX96, int24 tick)
      event Mint(address sender, address indexed owner, int24 indexed tickLower, int24 indexed tickUpper, uint128 amount, uint256 amount0, uint256 amount1)
      event Collect(address indexed owner, address recipient, int24 indexed tickLower, int24 indexed tickUpper, uint128 amount0, uint128 amount1)
      event Burn(address indexed owner, int24 indexed tickLower, int24 indexed tickUpper, uint128 amount, uint256 amount0, uint256 amount1)
      event Flash(address indexed sender, address indexed recipient, uint256 amount0, uint256 amount1, uint256 paid0, uint256 paid1)
      event IncreaseObservationCardinalityNext(uint16 observationCardinalityNextOld, uint16 observationCardinalityNextNew)
      event SetFeeProtocol(uint8 feeProtocol0Old, uint8 feeProtocol1Old, uint8 feeProtocol0New, uint8 feeProtocol1New)
      event CollectProtocol(address indexed sender, address indexed recipient, uint128 amount0, uint128 amount1)`,
  },
  {
    name: 'Uniswap V3 factory',
    core: `
      feeAmountTickSpacing(uint24 fee) view returns (int24)
      getPool(address tokenA, address tokenB, uint24 fee) view returns (address pool)
      parameters() view returns (address factory, address token0, address token1, uint24 fee, int24 tickSpacing)
      createPool(address tokenA, address tokenB, uint24 fee) returns (address pool)
      enableFeeAmount(uint24 fee, int24 tickSpacing)
      setOwner(address owner)`,
    extra: `
      event PoolCreated(address indexed token0, address indexed token1, uint24 indexed fee, int24 tickSpacing, address pool)
      event FeeAmountEnabled(uint24 indexed fee, int24 indexed tickSpacing)
      event OwnerChanged(address indexed oldOwner, address indexed newOwner)`,
  },
  { name: 'Uniswap V3 router', core: routerSwaps('uint256 deadline,'), extra: PERIPHERY },
  {
    name: 'Uniswap router 02',
    core: routerSwaps(''),
    extra: `${PERIPHERY}
      factoryV2() view returns (address)
      positionManager() view returns (address)
      multicall(uint256 deadline, bytes[] data) payable returns (bytes[] results)
      multicall(bytes32 previousBlockhash, bytes[] data) payable returns (bytes[] results)
      swapExactTokensForTokens(uint256 amountIn, uint256 amountOutMin, address[] path, address to) payable returns (uint256 amountOut)
      swapTokensForExactTokens(uint256 amountOut, uint256 amountInMax, address[] path, address to) payable returns (uint256 amountIn)`,
  },
];
