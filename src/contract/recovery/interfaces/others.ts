import type { Interface } from './interface.ts';

const ROUND = 'uint80 roundId, int256 answer, uint256 startedAt, uint256 updatedAt, uint80 answeredInRound';

export const OTHERS: Interface[] = [
  {
    name: 'Chainlink feed',
    core: `
      description() view returns (string)
      version() view returns (uint256)
      latestRoundData() view returns (${ROUND})
      getRoundData(uint80 id) view returns (${ROUND})`,
    extra: `
      decimals() view returns (uint8)
      aggregator() view returns (address)
      phaseId() view returns (uint16)
      latestAnswer() view returns (int256)
      latestRound() view returns (uint256)
      latestTimestamp() view returns (uint256)
      getAnswer(uint256 roundId) view returns (int256)
      getTimestamp(uint256 roundId) view returns (uint256)
      event AnswerUpdated(int256 indexed current, uint256 indexed roundId, uint256 updatedAt)
      event NewRound(uint256 indexed roundId, address indexed startedBy, uint256 startedAt)`,
  },
  {
    name: 'StakingRewards',
    core: `
      stakingToken() view returns (address)
      rewardsToken() view returns (address)
      rewardRate() view returns (uint256)
      periodFinish() view returns (uint256)
      rewardPerToken() view returns (uint256)
      lastTimeRewardApplicable() view returns (uint256)
      earned(address account) view returns (uint256)
      stake(uint256 amount)
      withdraw(uint256 amount)
      getReward()
      exit()`,
    extra: `
      totalSupply() view returns (uint256)
      balanceOf(address account) view returns (uint256)
      rewardsDuration() view returns (uint256)
      rewardsDistribution() view returns (address)
      lastUpdateTime() view returns (uint256)
      rewardPerTokenStored() view returns (uint256)
      getRewardForDuration() view returns (uint256)
      rewards(address account) view returns (uint256)
      userRewardPerTokenPaid(address account) view returns (uint256)
      notifyRewardAmount(uint256 reward)
      setRewardsDuration(uint256 rewardsDuration)
      event Staked(address indexed user, uint256 amount)
      event Withdrawn(address indexed user, uint256 amount)
      event RewardPaid(address indexed user, uint256 reward)
      event RewardAdded(uint256 reward)`,
  },
  {
    name: 'Maker savings rate',
    core: `
      dsr() view returns (uint256)
      chi() view returns (uint256)
      rho() view returns (uint256)
      drip() returns (uint256)`,
    extra: 'ssr() view returns (uint256)',
  },
  {
    name: 'MasterChef',
    core: `
      poolLength() view returns (uint256)
      totalAllocPoint() view returns (uint256)
      massUpdatePools()
      updatePool(uint256 pid)
      emergencyWithdraw(uint256 pid)`,
  },
  {
    name: 'Getters of tokens',
    standsAlone: true,
    core: `
      token() view returns (address)
      rewardToken() view returns (address)
      underlyingToken() view returns (address)
      depositToken() view returns (address)
      lpToken() view returns (address)
      want() view returns (address)`,
  },
  // These two are routers whose tables a node may not list, so their entry points give the search a start.
  {
    name: 'Pendle router',
    standsAlone: true,
    core: `
      swapExactTokenForPt(address receiver, address market, uint256 minPtOut, Approx guessPtOut, TokenInput input, LimitOrderData limit) payable
      swapExactPtForToken(address receiver, address market, uint256 exactPtIn, TokenOutput output, LimitOrderData limit)
      swapExactTokenForYt(address receiver, address market, uint256 minYtOut, Approx guessYtOut, TokenInput input, LimitOrderData limit) payable
      swapExactYtForToken(address receiver, address market, uint256 exactYtIn, TokenOutput output, LimitOrderData limit)
      addLiquiditySingleToken(address receiver, address market, uint256 minLpOut, Approx guessPtReceivedFromSy, TokenInput input, LimitOrderData limit) payable
      removeLiquiditySingleToken(address receiver, address market, uint256 netLpToRemove, TokenOutput output, LimitOrderData limit)
      mintPyFromToken(address receiver, address YT, uint256 minPyOut, TokenInput input) payable
      redeemPyToToken(address receiver, address YT, uint256 netPyIn, TokenOutput output)
      redeemDueInterestAndRewards(address user, address[] sys, address[] yts, address[] markets)
      swapCallback(int256 ptToAccount, int256 syToAccount, bytes data)
      selectorToFacet(bytes4 selector) view returns (address)`,
    extra: `
      struct Approx { uint256 guessMin; uint256 guessMax; uint256 guessOffchain; uint256 maxIteration; uint256 eps; }
      struct SwapData { uint8 swapType; address extRouter; bytes extCalldata; bool needScale; }
      struct TokenInput { address tokenIn; uint256 netTokenIn; address tokenMintSy; address pendleSwap; SwapData swapData; }
      struct TokenOutput { address tokenOut; uint256 minTokenOut; address tokenRedeemSy; address pendleSwap; SwapData swapData; }
      struct Order { uint256 salt; uint256 expiry; uint256 nonce; uint8 orderType; address token; address YT; address maker; address receiver; uint256 makingAmount; uint256 lnImpliedRate; uint256 failSafeRate; bytes permit; }
      struct Fill { Order order; bytes signature; uint256 makingAmount; }
      struct LimitOrderData { address limitRouter; uint256 epsSkipMarket; Fill[] normalFills; Fill[] flashFills; bytes optData; }`,
  },
  {
    name: 'ZKsync mailbox',
    standsAlone: true,
    core: `
      l2TransactionBaseCost(uint256 gasPrice, uint256 l2GasLimit, uint256 l2GasPerPubdataByteLimit) view returns (uint256)
      requestL2Transaction(address contractL2, uint256 l2Value, bytes data, uint256 l2GasLimit, uint256 l2GasPerPubdataByteLimit, bytes[] factoryDeps, address refundRecipient) payable returns (bytes32 canonicalTxHash)
      finalizeEthWithdrawal(uint256 l2BatchNumber, uint256 l2MessageIndex, uint16 l2TxNumberInBatch, bytes message, bytes32[] merkleProof)`,
  },
];
