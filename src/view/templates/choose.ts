import type { Kind } from '../../schema/schema.ts';
import type { Subject } from '../generate/subject.ts';

/**
 * A template, its usual kind and its shape, tried from the top.
 * Every term of a shape must hold, and `|` parts the alternatives of one term. A term is a
 * signature, a family or a kind, and `!` before it means that it must not hold.
 */
const SHAPES = [
  ['solidly', 'dex', 'UniswapV2Pool stable()|stableSwap()|isStable()'],
  // Weighted, amplified and oracle-priced forks have V2's functions, and a price that is not the ratio of their reserves.
  ['uniswapV2', 'dex', 'UniswapV2Pool !getTokenWeights()|getTradeInfo()|getA()|A()|oracle()'],
  ['uniswapV3', 'dex', 'UniswapV3Pool'],
  ['algebra', 'dex', 'globalState() token0() tickSpacing()'],
  ['curve', 'dex', 'CurvePool|calculateSwap(uint8,uint8,uint256)'],
  ['balancer', 'dex', 'getPoolId()|getCurrentTokens() getSwapFeePercentage()|getSwapFee()'],
  ['aave', 'lending', 'AaveV3Market|getAddressesProvider() getReservesList() getUserAccountData(address)'],
  ['compound', 'lending', 'getCash() exchangeRateStored() totalBorrows()'],
  ['comet', 'lending', 'baseToken() getUtilization() borrowBalanceOf(address)'],
  ['chef', 'staking', 'poolLength() userInfo(uint256,address)'],
  ['escrow', 'staking', 'token() locked(address)|locked(uint256) supply() epoch()'],
  ['rewards', 'staking', 'working_supply()|rewardPerToken()|rewardPerToken(address) !vault|lending'],
  ['erc4626', 'vault', 'ERC4626Vault'],
  // In an options vault `underlying` is what the options are on, and need not be what is deposited.
  ['olderVault', 'vault', 'getPricePerFullShare() underlying() totalSupply()'],
  ['olderVault', 'vault', 'pricePerShare()|getPricePerFullShare() token()|want() totalSupply()'],
  ['feed', 'oracle', 'latestRoundData()|latestAnswer() decimals() !totalSupply()'],
  ['prices', 'oracle', 'getAssetPrice(address) BASE_CURRENCY_UNIT()'],
  ['governor', 'governance', 'castVote(uint256,uint8)|castVote(uint256,bool) state(uint256)'],
  ['nft', 'nft', 'ownerOf(uint256)|balanceOfBatch(address[],uint256[])'],
  [
    'liquid',
    'staking',
    'getTotalPooledEther()|totalPooledAvax()|stEthPerToken()|getEthValue(uint256)|eETH() balanceOf(address)',
  ],
  ['rewards', 'staking', 'staking stakingToken()|STAKED_TOKEN()|stakedToken()|stakeToken()'],
  ['token', 'token', 'transfer(address,uint256) balanceOf(address) totalSupply()'],
  ['bridge', 'bridge', 'bridge'],
  ['multisig', 'other', 'getOwners() getThreshold()'],
] as const;

export type TemplateName = (typeof SHAPES)[number][0];

/** A template's terms, parted once: this runs for every contract. */
const TERMS = SHAPES.map(([, , shape]) =>
  shape.split(' ').map((term) => ({ isWanted: term[0] !== '!', words: term.replace('!', '').split('|') })),
);

/** The kind seldom changes the answer, so a template can start loading before that is known. */
export function chooseTemplate(
  { family, find }: Subject,
  kind?: Kind,
): readonly [TemplateName, Kind, string] | undefined {
  const holds = (word: string): boolean => word === family || word === kind || (word.endsWith(')') && !!find(word));
  return SHAPES[TERMS.findIndex((terms) => terms.every(({ isWanted, words }) => words.some(holds) === isWanted))];
}
