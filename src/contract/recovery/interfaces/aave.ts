import type { Interface } from './interface.ts';

const PERMIT = 'uint256 deadline, uint8 permitV, bytes32 permitR, bytes32 permitS';

export const AAVE: Interface[] = [
  {
    name: 'Aave V3 pool',
    core: `
      ADDRESSES_PROVIDER() view returns (address)
      POOL_REVISION() view returns (uint256)
      MAX_NUMBER_RESERVES() view returns (uint16)
      FLASHLOAN_PREMIUM_TOTAL() view returns (uint128)
      FLASHLOAN_PREMIUM_TO_PROTOCOL() view returns (uint128)
      getReservesList() view returns (address[])
      getReserveAddressById(uint16 id) view returns (address)
      getReserveData(address asset) view returns (ReserveData)
      getConfiguration(address asset) view returns (Bitmap)
      getUserConfiguration(address user) view returns (Bitmap)
      getReserveNormalizedIncome(address asset) view returns (uint256)
      getReserveNormalizedVariableDebt(address asset) view returns (uint256)
      getUserAccountData(address user) view returns (uint256 totalCollateralBase, uint256 totalDebtBase, uint256 availableBorrowsBase, uint256 currentLiquidationThreshold, uint256 ltv, uint256 healthFactor)
      getUserEMode(address user) view returns (uint256)
      getEModeCategoryData(uint8 id) view returns (EModeCategory)
      supply(address asset, uint256 amount, address onBehalfOf, uint16 referralCode)
      supplyWithPermit(address asset, uint256 amount, address onBehalfOf, uint16 referralCode, ${PERMIT})
      withdraw(address asset, uint256 amount, address to) returns (uint256)
      borrow(address asset, uint256 amount, uint256 interestRateMode, uint16 referralCode, address onBehalfOf)
      repay(address asset, uint256 amount, uint256 interestRateMode, address onBehalfOf) returns (uint256)
      repayWithPermit(address asset, uint256 amount, uint256 interestRateMode, address onBehalfOf, ${PERMIT}) returns (uint256)
      repayWithATokens(address asset, uint256 amount, uint256 interestRateMode) returns (uint256)
      setUserUseReserveAsCollateral(address asset, bool useAsCollateral)
      setUserEMode(uint8 categoryId)
      liquidationCall(address collateralAsset, address debtAsset, address user, uint256 debtToCover, bool receiveAToken)
      flashLoan(address receiverAddress, address[] assets, uint256[] amounts, uint256[] interestRateModes, address onBehalfOf, bytes params, uint16 referralCode)
      flashLoanSimple(address receiverAddress, address asset, uint256 amount, bytes params, uint16 referralCode)
      mintToTreasury(address[] assets)`,
    extra: `
      struct Bitmap { uint256 data; }
      struct EModeCategory { uint16 ltv; uint16 liquidationThreshold; uint16 liquidationBonus; address priceSource; string label; }
      struct ReserveData { Bitmap configuration; uint128 liquidityIndex; uint128 currentLiquidityRate; uint128 variableBorrowIndex; uint128 currentVariableBorrowRate; uint128 currentStableBorrowRate; uint40 lastUpdateTimestamp; uint16 id; address aTokenAddress; address stableDebtTokenAddress; address variableDebtTokenAddress; address interestRateStrategyAddress; uint128 accruedToTreasury; uint128 unbacked; uint128 isolationModeTotalDebt; }
      BRIDGE_PROTOCOL_FEE() view returns (uint256)
      MAX_STABLE_RATE_BORROW_SIZE_PERCENT() view returns (uint256)
      getReservesCount() view returns (uint256)
      getVirtualUnderlyingBalance(address asset) view returns (uint128)
      getReserveDeficit(address asset) view returns (uint256)
      getReserveAToken(address asset) view returns (address)
      getReserveVariableDebtToken(address asset) view returns (address)
      deposit(address asset, uint256 amount, address onBehalfOf, uint16 referralCode)
      swapBorrowRateMode(address asset, uint256 interestRateMode)
      rebalanceStableBorrowRate(address asset, address user)
      mintUnbacked(address asset, uint256 amount, address onBehalfOf, uint16 referralCode)
      backUnbacked(address asset, uint256 amount, uint256 fee) returns (uint256)
      finalizeTransfer(address asset, address from, address to, uint256 amount, uint256 balanceFromBefore, uint256 balanceToBefore)
      initialize(address provider)
      initReserve(address asset, address aTokenAddress, address stableDebtAddress, address variableDebtAddress, address interestRateStrategyAddress)
      dropReserve(address asset)
      setConfiguration(address asset, Bitmap configuration)
      setReserveInterestRateStrategyAddress(address asset, address rateStrategyAddress)
      configureEModeCategory(uint8 id, EModeCategory category)
      resetIsolationModeTotalDebt(address asset)
      updateBridgeProtocolFee(uint256 protocolFee)
      updateFlashloanPremiums(uint128 flashLoanPremiumTotal, uint128 flashLoanPremiumToProtocol)
      rescueTokens(address token, address to, uint256 amount)
      event Supply(address indexed reserve, address user, address indexed onBehalfOf, uint256 amount, uint16 indexed referralCode)
      event Withdraw(address indexed reserve, address indexed user, address indexed to, uint256 amount)
      event Borrow(address indexed reserve, address user, address indexed onBehalfOf, uint256 amount, uint8 interestRateMode, uint256 borrowRate, uint16 indexed referralCode)
      event Repay(address indexed reserve, address indexed user, address indexed repayer, uint256 amount, bool useATokens)
      event LiquidationCall(address indexed collateralAsset, address indexed debtAsset, address indexed user, uint256 debtToCover, uint256 liquidatedCollateralAmount, address liquidator, bool receiveAToken)
      event FlashLoan(address indexed target, address initiator, address indexed asset, uint256 amount, uint8 interestRateMode, uint256 premium, uint16 indexed referralCode)
      event ReserveDataUpdated(address indexed reserve, uint256 liquidityRate, uint256 stableBorrowRate, uint256 variableBorrowRate, uint256 liquidityIndex, uint256 variableBorrowIndex)
      event ReserveUsedAsCollateralEnabled(address indexed reserve, address indexed user)
      event ReserveUsedAsCollateralDisabled(address indexed reserve, address indexed user)
      event UserEModeSet(address indexed user, uint8 categoryId)
      event MintedToTreasury(address indexed reserve, uint256 amountMinted)
      event IsolationModeTotalDebtUpdated(address indexed asset, uint256 totalDebt)
      event SwapBorrowRateMode(address indexed reserve, address indexed user, uint8 interestRateMode)
      event RebalanceStableBorrowRate(address indexed reserve, address indexed user)
      event MintUnbacked(address indexed reserve, address user, address indexed onBehalfOf, uint256 amount, uint16 indexed referralCode)
      event BackUnbacked(address indexed reserve, address indexed backer, uint256 amount, uint256 fee)`,
  },
  {
    name: 'Aave aToken',
    core: `
      POOL() view returns (address)
      UNDERLYING_ASSET_ADDRESS() view returns (address)
      RESERVE_TREASURY_ADDRESS() view returns (address)
      ATOKEN_REVISION() view returns (uint256)
      getIncentivesController() view returns (address)
      scaledBalanceOf(address user) view returns (uint256)
      scaledTotalSupply() view returns (uint256)
      getScaledUserBalanceAndSupply(address user) view returns (uint256 scaledBalance, uint256 scaledTotalSupply)
      getPreviousIndex(address user) view returns (uint256)
      mint(address caller, address onBehalfOf, uint256 amount, uint256 index) returns (bool)
      burn(address from, address receiverOfUnderlying, uint256 amount, uint256 index)
      mintToTreasury(uint256 amount, uint256 index)
      transferOnLiquidation(address from, address to, uint256 value)
      transferUnderlyingTo(address target, uint256 amount)`,
    extra: `
      event Mint(address indexed caller, address indexed onBehalfOf, uint256 value, uint256 balanceIncrease, uint256 index)
      event Burn(address indexed from, address indexed target, uint256 value, uint256 balanceIncrease, uint256 index)
      event BalanceTransfer(address indexed from, address indexed to, uint256 value, uint256 index)`,
  },
];
