import { type Abi, parseAbi } from 'viem';
import { describe, expect, test } from 'vitest';
import type { Kind } from '../../schema/schema.ts';
import { kindOf } from './kind.ts';

/** `name!` is a write, `name!param` one with a named parameter, `@Name` an event, and any other word a read. */
function abiOf(words: string): Abi {
  const signatures = words.split(' ').map((word) => {
    const [name, param] = word.split('!');
    if (word.startsWith('@')) return `event ${word.slice(1)}()`;
    return param === undefined ? `function ${name}() view` : `function ${name}(uint256 ${param})`.replace(' )', ')');
  });
  return parseAbi(signatures);
}

const ERC20 = 'transfer! transferFrom! approve! allowance balanceOf totalSupply';
const ERC721 = 'safeTransferFrom! transferFrom! approve! ownerOf balanceOf tokenURI';
const ERC4626 = `${ERC20} asset totalAssets convertToAssets previewRedeem deposit! mint! withdraw! redeem!`;

const CASES: Record<Kind, Record<string, string>> = {
  dex: {
    'a pair, although it is a token': `${ERC20} swap! mint! burn! getReserves token0 token1`,
    'a pool in snake case': 'exchange! add_liquidity! remove_liquidity! get_dy coins',
    'a pool that trades through a shared vault': `${ERC20} onSwap! onJoinPool! getNormalizedWeights getRate`,
    'a router': 'exactInput! exactOutputSingle! refundETH!',
    'an order book': 'placeOrder! cancelOrder! bestBid',
    'a perpetuals exchange': 'increasePosition! decreasePosition! liquidatePosition! fundingRate @Trade',
  },
  lending: {
    'a money market': 'supply! withdraw! borrow! repay! liquidate!',
    'a market whose shares are ERC-4626': `${ERC4626} borrow! repay! totalBorrows`,
    'a market that also creates markets': 'createMarket! supply! borrow! repay! liquidate!',
    'a risk controller': 'enterMarkets! exitMarket! getAccountLiquidity claimReward!',
    'collateralised debt': 'openTrove! closeTrove! addColl!',
    'a receipt token': `${ERC20} scaledBalanceOf mint! burn!`,
  },
  vault: {
    'ERC-4626': ERC4626,
    'an older vault': `${ERC20} deposit! withdraw! earn! token getPricePerFullShare`,
    'a vault that lends to strategies': `${ERC20} deposit! withdraw! pricePerShare strategies totalDebt debtRatio`,
    'a strategy': 'want vault harvest! deposit! withdraw!',
    'a liquidity manager': `${ERC20} token0 token1 getTotalAmounts rebalance! uniswapV3SwapCallback!`,
  },
  staking: {
    'a reward pool': 'stake! withdraw! getReward! earned stakingToken',
    'a reward pool that is ERC-4626': `${ERC4626} stake! getReward! earned stakingToken`,
    'a farm': 'deposit! withdraw! poolInfo userInfo totalAllocPoint',
    'a gauge': `${ERC20} deposit! withdraw! working_supply claim_rewards!`,
    'vote escrow held as NFTs': `${ERC721} create_lock! increase_unlock_time! withdraw!`,
    'liquid staking': `${ERC20} submit! getTotalPooledEther`,
    'a bar': `${ERC20} enter! leave!`,
  },
  bridge: {
    'a rollup gateway': 'depositETH! finalizeETHWithdrawal! messenger',
    'a messenger': 'sendMessage! receiveMessage! localDomain',
    'a deposit that names another chain': 'deposit!destinationChainId withdraw!',
    'a router that swaps on the way': 'swapAndBridge!dstChainId swap! quote',
  },
  token: {
    'ERC-20': ERC20,
    'wrapped ether': `${ERC20} deposit! withdraw!`,
    'a voting token': `${ERC20} delegate! getVotes getPastVotes`,
    'a token that travels between chains': `${ERC20} sendFrom!dstChainId retryMessage! trustedRemoteLookup`,
    'a taxed token that pays dividends': `${ERC20} isExcludedFromFees swapBack! addLiquidity! claim! pendingRewards`,
  },
  nft: {
    'ERC-721 with a sale': `${ERC721} mint! withdraw! price merkleRoot`,
    'ERC-1155': 'safeBatchTransferFrom! safeTransferFrom! balanceOf balanceOfBatch uri',
    'one that votes': `${ERC721} delegate! getVotes`,
  },
  oracle: {
    'a feed': 'latestRoundData decimals description',
    'a price source for a money market': 'getUnderlyingPrice setPrice!',
    'a pull oracle': 'updatePriceFeeds! getPriceUnsafe',
  },
  governance: {
    'a governor': 'propose! castVote! execute! quorum',
    'a timelock': 'schedule! execute! cancel! getMinDelay',
    'a vote on gauge weights': 'vote_for_gauge_weights! gauge_relative_weight',
  },
  other: {
    'a factory of pools': 'deploy_pool! get_coins get_fees',
    'a registry that names an oracle': 'getPriceOracle getPool setPriceOracle!',
    'a lens': 'getHealthFactor getCollateral getDebt',
    'an NFT marketplace': 'fillOrder! cancelOrder! onERC721Received! royaltyInfo',
    'an airdrop': 'claim! isClaimed merkleRoot',
    'a multisig': 'getOwners submitTransaction! executeTransaction!',
    'settings alone': 'setBorrowRate! setCollateralFactor! setSwapFee!',
  },
};

describe.each(Object.entries(CASES))('%s', (kind, cases) => {
  test.each(Object.entries(cases))('%s', (_, words) => {
    expect(kindOf(abiOf(words))).toBe(kind);
  });
});

test('an ABI that says nothing is of no kind', () => {
  expect(kindOf([])).toBe('other');
  expect(kindOf([{ type: 'function', name: '0x12345678', inputs: [], outputs: [], stateMutability: 'payable' }])).toBe(
    'other',
  );
});

test('a read is not taken for the deed that it is named after', () => {
  expect(kindOf(abiOf(`${ERC20} borrow repay liquidate`))).toBe('token');
});

test('thousands of long, repetitive names do not stall it', () => {
  const names = Array.from({ length: 2000 }, (_, index) => `${'total'.repeat(200)}${index}!`);
  const abi = abiOf(`${names.join(' ')} propose! castVote!`);
  expect(kindOf(abi)).toBe('governance');
});
