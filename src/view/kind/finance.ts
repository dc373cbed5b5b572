// The kinds that put their users' funds to work.
import type { Clues } from './clues.ts';
import { decisive, hint, typical } from './strength.ts';

export function dex({ does, has, emits, isErc20 }: Clues): number {
  // Spelled out, since `swapBack`, `swapOwner` and `swapPositions` trade nothing for the caller.
  const swaps = does(
    'swap swap(Exact|TokensFor|ETHFor|Single|Multi|Compact|From|To|In|Out)* (batch|multi|mega|simple|mix|uni)*Swap ' +
      'exchange(Underlying|Multiple)? exact(In|Out)put* trade(By*)? (buy|sell)(Base|Quote)*',
  );
  const fillsOrders = does('(fill|place|take|create|submit|limit|market)*Orders?');
  const movesLiquidity = does('(add|remove|modify|increase)Liquidity* (join|exit)Pool on(Join|Exit)Pool');
  const tradesPerpetuals = does('(increase|decrease|open|modify)*Position openTrade') && has('*funding* *leverage*');
  const isPoolShare =
    has('onSwap getNormalizedWeights getAmplificationParameter') || (has('token0') && has('getReserves'));
  const quotes = has('getAmounts?(In|Out) getD[xy] quote* calc*Swap* query(Swap|Sell)* get*Return');
  const keepsCurve = has('getReserves slot0 globalState tickSpacing getVirtualPrice coins *swapFee*');
  const logsTrades = emits('*Swap(ped)? TokenExchange Trade* *Fill(ed)?');
  return (
    decisive(swaps && (quotes || keepsCurve || movesLiquidity)) +
    typical(swaps && !isErc20, fillsOrders, tradesPerpetuals, isPoolShare) +
    hint(movesLiquidity, movesLiquidity && !isErc20, quotes, logsTrades)
  );
}

export function lending({ does, has }: Clues): number {
  const borrows = does(
    '*borrow(Asset|For|From|*Behalf*|ETH|Tokens?|More)? draw(down|Funds)? (create|take|open|fund)Loan*',
  );
  const repays = does('*repay* payback* wipe(All)? makePayment');
  const liquidates = does('*liquidat(e|ion)* absorb seize bite bark');
  const movesCollateral = does('(add|remove|deposit|withdraw|supply|post|lock)Coll* (enter|exit)Markets?');
  const opensDebtPositions = does('(open|adjust|close|liquidate)(Trove|Cdp|CreditAccount)s? frob');
  const tracksDebt = has(
    '*borrow(Balance|Rate|Index|Cap|Shares)* totalBorrow* *debtOf *debtCeiling ' +
      '*interestRateModel credit(Line|Limit)* principal*',
  );
  const limitsRisk = has(
    '*collateral(ization)?(Factor|Ratio)* *healthFactor* *ltv *liquidation(Threshold|Incentive|Fee|Penalty)* ' +
      '*accountLiquidity* is(Solvent|Liquidatable)',
  );
  const isReceiptOrDebtToken = has('scaledBalanceOf borrowAllowance');
  return (
    decisive(borrows && (liquidates || tracksDebt), opensDebtPositions, isReceiptOrDebtToken) +
    typical(borrows, movesCollateral, liquidates && (repays || tracksDebt || limitsRisk), limitsRisk) +
    hint(repays, liquidates, tracksDebt, has('*collateral*'), has('*(debt|loan)s?'))
  );
}

export function vault({ does, has, holdsFunds, isErc20 }: Clues): number {
  const isErc4626 = has('convertToAssets previewRedeem') && has('asset');
  const pricesShares = has('*pricePer(Full)?Share* *sharePrice getRatio tokenPrice *shareValue *exchangeRate');
  const runsStrategies = has('*strateg(y|ies)* earn doHardWork rebalance* reinvest* invest*');
  const isStrategy = has('want') && has('harvest vault');
  const managesLiquidity = isErc20 && has('getTotalAmounts getUnderlyingBalances');
  const chargesManagerFees = has('*(performance|management|manager|streaming)Fee*');
  const countsHoldings = has(
    'total(Assets|Underlying|Shares|Balance|Value*|Holdings) *fundBalance *underlyingBalance* *tvl',
  );
  const issuesShares = isErc20 && holdsFunds && has('token underlying* asset want *Token');
  const runsRounds = does('roll* (start|end|close)(Epoch|Round)');
  const queuesExits = has('*withdraw*Request* (initiate|request)Withdraw*');
  const isBasket = has('getComponents') || does('(buy|redeem)Shares*');
  return (
    typical(isErc4626, isStrategy, managesLiquidity, isBasket, holdsFunds && pricesShares) +
    typical(holdsFunds && (runsStrategies || runsRounds)) +
    hint(holdsFunds, issuesShares, issuesShares, chargesManagerFees, countsHoldings, queuesExits) +
    hint(pricesShares, runsStrategies, has('*vault*'))
  );
}

export function staking({ does, has, emits, holdsFunds, movesFunds, isErc20 }: Clues): number {
  const stakes = does('stake* bond(For*)? lock');
  const unstakes = does('*unstake* unbond* undelegate* cooldown* (request|start)(Unlock|Cooldown)');
  const paysRewards = does('(get|claim|harvest|collect|withdraw)*Rewards? claim(All|Fees)? harvest');
  const accruesRewards = has('earned *rewardPer* *rewardRate* (pending|claimable)*Rewards? claimableTokens');
  const namesStake = has('stak(ing|ed?)Token *total*Stake* staked* *stakers? getStake*');
  // A farm numbers its pools and splits emissions between them.
  const isFarm = has('*poolInfo *allocPoint') && (holdsFunds || has('userInfo'));
  const isGauge = has('workingSupply integrateFraction');
  const isVoteEscrow = does('createLock* increase(UnlockTime|Lock*) extendLock* processExpiredLocks');
  const isLiquidStaking = has('*validators? *nodeOperator* *pooled* *withdrawalCredentials *ByStEth *ethValue');
  // The share of a staking pool that does nothing else.
  const isBar = isErc20 && does('enter') && does('leave');
  const logsStakes = emits('*Staked? RewardPaid');
  return (
    decisive(
      isFarm,
      isGauge,
      isVoteEscrow,
      isLiquidStaking && (movesFunds || does('deposit* submit')),
      stakes && (unstakes || namesStake),
    ) +
    typical(isBar, unstakes, accruesRewards && (stakes || holdsFunds || paysRewards)) +
    hint(
      stakes,
      paysRewards,
      accruesRewards,
      namesStake,
      logsStakes,
      has('*rewards?(Tokens?|Duration)'),
      has('*stak(e|ing)*'),
    )
  );
}
