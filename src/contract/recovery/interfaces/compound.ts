import type { Interface } from './interface.ts';

export const COMPOUND: Interface[] = [
  {
    name: 'Compound cToken',
    core: `
      comptroller() view returns (address)
      interestRateModel() view returns (address)
      isCToken() view returns (bool)
      accrualBlockNumber() view returns (uint256)
      borrowIndex() view returns (uint256)
      totalBorrows() view returns (uint256)
      totalReserves() view returns (uint256)
      reserveFactorMantissa() view returns (uint256)
      getCash() view returns (uint256)
      exchangeRateStored() view returns (uint256)
      supplyRatePerBlock() view returns (uint256)
      borrowRatePerBlock() view returns (uint256)
      borrowBalanceStored(address account) view returns (uint256)
      getAccountSnapshot(address account) view returns (uint256 errorCode, uint256 cTokenBalance, uint256 borrowBalance, uint256 exchangeRateMantissa)
      exchangeRateCurrent() returns (uint256)
      totalBorrowsCurrent() returns (uint256)
      balanceOfUnderlying(address owner) returns (uint256)
      borrowBalanceCurrent(address account) returns (uint256)
      accrueInterest() returns (uint256)
      redeem(uint256 redeemTokens) returns (uint256)
      redeemUnderlying(uint256 redeemAmount) returns (uint256)
      borrow(uint256 borrowAmount) returns (uint256)
      seize(address liquidator, address borrower, uint256 seizeTokens) returns (uint256)`,
    extra: `
      underlying() view returns (address)
      pendingAdmin() view returns (address)
      mint(uint256 mintAmount) returns (uint256)
      mint() payable
      repayBorrow(uint256 repayAmount) returns (uint256)
      repayBorrow() payable
      repayBorrowBehalf(address borrower, uint256 repayAmount) returns (uint256)
      repayBorrowBehalf(address borrower) payable
      liquidateBorrow(address borrower, uint256 repayAmount, address cTokenCollateral) returns (uint256)
      liquidateBorrow(address borrower, address cTokenCollateral) payable
      _acceptAdmin() returns (uint256)
      _setPendingAdmin(address newPendingAdmin) returns (uint256)
      _setComptroller(address newComptroller) returns (uint256)
      _setInterestRateModel(address newInterestRateModel) returns (uint256)
      _setReserveFactor(uint256 newReserveFactorMantissa) returns (uint256)
      _addReserves(uint256 addAmount) returns (uint256)
      _reduceReserves(uint256 reduceAmount) returns (uint256)
      _setImplementation(address implementation, bool allowResign, bytes becomeImplementationData)
      event Mint(address minter, uint256 mintAmount, uint256 mintTokens)
      event Redeem(address redeemer, uint256 redeemAmount, uint256 redeemTokens)
      event Borrow(address borrower, uint256 borrowAmount, uint256 accountBorrows, uint256 totalBorrows)
      event RepayBorrow(address payer, address borrower, uint256 repayAmount, uint256 accountBorrows, uint256 totalBorrows)
      event LiquidateBorrow(address liquidator, address borrower, uint256 repayAmount, address cTokenCollateral, uint256 seizeTokens)
      event AccrueInterest(uint256 cashPrior, uint256 interestAccumulated, uint256 borrowIndex, uint256 totalBorrows)
      event AccrueInterest(uint256 interestAccumulated, uint256 borrowIndex, uint256 totalBorrows)`,
  },
  {
    name: 'Comet',
    core: `
      baseToken() view returns (address)
      baseTokenPriceFeed() view returns (address)
      baseScale() view returns (uint256)
      baseBorrowMin() view returns (uint256)
      governor() view returns (address)
      pauseGuardian() view returns (address)
      extensionDelegate() view returns (address)
      numAssets() view returns (uint8)
      totalBorrow() view returns (uint256)
      targetReserves() view returns (uint256)
      getReserves() view returns (int256)
      getUtilization() view returns (uint256)
      getSupplyRate(uint256 utilization) view returns (uint64)
      getBorrowRate(uint256 utilization) view returns (uint64)
      getPrice(address priceFeed) view returns (uint256)
      getAssetInfo(uint8 i) view returns (AssetInfo)
      getAssetInfoByAddress(address asset) view returns (AssetInfo)
      getCollateralReserves(address asset) view returns (uint256)
      borrowBalanceOf(address account) view returns (uint256)
      isBorrowCollateralized(address account) view returns (bool)
      isLiquidatable(address account) view returns (bool)
      hasPermission(address owner, address manager) view returns (bool)
      userCollateral(address account, address asset) view returns (uint128 balance, uint128 reserved)
      totalsCollateral(address asset) view returns (uint128 totalSupplyAsset, uint128 reserved)
      quoteCollateral(address asset, uint256 baseAmount) view returns (uint256)
      supply(address asset, uint256 amount)
      supplyTo(address dst, address asset, uint256 amount)
      supplyFrom(address from, address dst, address asset, uint256 amount)
      withdraw(address asset, uint256 amount)
      withdrawTo(address to, address asset, uint256 amount)
      withdrawFrom(address src, address to, address asset, uint256 amount)
      transferAsset(address dst, address asset, uint256 amount)
      transferAssetFrom(address src, address dst, address asset, uint256 amount)
      absorb(address absorber, address[] accounts)
      buyCollateral(address asset, uint256 minAmount, uint256 baseAmount, address recipient)
      accrueAccount(address account)`,
    extra: `
      struct AssetInfo { uint8 offset; address asset; address priceFeed; uint64 scale; uint64 borrowCollateralFactor; uint64 liquidateCollateralFactor; uint64 liquidationFactor; uint128 supplyCap; }
      event Supply(address indexed from, address indexed dst, uint256 amount)
      event Withdraw(address indexed src, address indexed to, uint256 amount)
      event SupplyCollateral(address indexed from, address indexed dst, address indexed asset, uint256 amount)
      event WithdrawCollateral(address indexed src, address indexed to, address indexed asset, uint256 amount)
      event TransferCollateral(address indexed from, address indexed to, address indexed asset, uint256 amount)
      event AbsorbDebt(address indexed absorber, address indexed borrower, uint256 basePaidOut, uint256 usdValue)
      event BuyCollateral(address indexed buyer, address indexed asset, uint256 baseAmount, uint256 collateralAmount)`,
  },
  {
    name: 'Comet extension',
    core: `
      collateralBalanceOf(address account, address asset) view returns (uint128)
      baseTrackingAccrued(address account) view returns (uint64)
      allow(address manager, bool isAllowed)
      allowBySig(address owner, address manager, bool isAllowed, uint256 nonce, uint256 expiry, uint8 v, bytes32 r, bytes32 s)`,
    extra: `
      allowance(address owner, address spender) view returns (uint256)
      approve(address spender, uint256 amount) returns (bool)
      event Approval(address indexed owner, address indexed spender, uint256 amount)`,
  },
];
