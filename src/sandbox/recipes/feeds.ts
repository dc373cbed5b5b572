import type { Address } from 'viem';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { place, type Recipe, solidity } from '../build/steps.ts';
import { localAddress } from './accounts.ts';
import { DAI, type Token, USDC, USDT, WETH } from './tokens.ts';

/** The trading bot, which also reports prices. */
export const BOT = localAddress('bot');

/** Stand-ins at the addresses of Chainlink's dollar feeds. Ether's comes first. */
export const FEEDS: { token: Token; address: Address; description: string }[] = [
  { token: WETH, address: SANDBOX_CONTRACTS.ethFeed.address, description: 'ETH / USD' },
  { token: USDC, address: '0x8fFfFfd4AfB6115b954Bd326cbe7B4BA576818f6', description: 'USDC / USD' },
  { token: DAI, address: '0xAed0c38402a5d19df6E4c03F4E2DceD6e29c1ee9', description: 'DAI / USD' },
  { token: USDT, address: '0x3E7d1eAB13ad0104d2750B8863b489D65364e32D', description: 'USDT / USD' },
];

export const FEED_UNIT = 10n ** 8n;

const feed = solidity(
  'PriceFeedStandIn',
  `
/// Answers like a Chainlink feed, but keeps only its latest round.
contract PriceFeedStandIn {
    uint8 public constant decimals = 8;
    uint256 public constant version = 4;
    address public immutable reporter;
    string public description;
    int256 public latestAnswer;
    uint256 public latestTimestamp;
    uint256 public latestRound;

    event AnswerUpdated(int256 indexed current, uint256 indexed roundId, uint256 updatedAt);

    constructor(string memory description_, int256 answer, address reporter_) {
        description = description_;
        reporter = reporter_;
        record(answer);
    }

    function report(int256 answer) external {
        require(msg.sender == reporter, "Only the reporter sets the price");
        record(answer);
    }

    function latestRoundData()
        public
        view
        returns (uint80 roundId, int256 answer, uint256 startedAt, uint256 updatedAt, uint80 answeredInRound)
    {
        return (uint80(latestRound), latestAnswer, latestTimestamp, latestTimestamp, uint80(latestRound));
    }

    function getRoundData(uint80 _roundId)
        external
        view
        returns (uint80 roundId, int256 answer, uint256 startedAt, uint256 updatedAt, uint80 answeredInRound)
    {
        require(_roundId == latestRound, "No data present");
        return latestRoundData();
    }

    function record(int256 answer) private {
        latestAnswer = answer;
        latestTimestamp = block.timestamp;
        emit AnswerUpdated(answer, ++latestRound, block.timestamp);
    }
}`,
);

export const feeds: Recipe = {
  title: 'the price feeds',
  steps: FEEDS.map(({ token, address, description }) =>
    place(address, feed, [description, token.price * FEED_UNIT, BOT]),
  ),
};
