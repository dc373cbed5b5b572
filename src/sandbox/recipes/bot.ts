import { parseEther } from 'viem';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { call, place, type Recipe, solidity } from '../build/steps.ts';
import { TRADER } from './accounts.ts';
import { CURVE_COINS } from './curve.ts';
import { BOT } from './feeds.ts';
import { approveAll, DAI, give, USDC, USDT, WETH } from './tokens.ts';

const source = `
import {IERC4626} from "@openzeppelin/contracts/interfaces/IERC4626.sol";
import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

interface Pool {
    function token0() external view returns (IERC20);
    function token1() external view returns (IERC20);
    function slot0() external view returns (uint160 sqrtPriceX96);
    function swap(address to, bool zeroForOne, int256 amount, uint160 limit, bytes calldata data) external;
    function getReserves() external view returns (uint256, uint256);
    function swap(uint256 out0, uint256 out1, address to, bytes calldata data) external;
}

interface Curve {
    function balances(int128 coin) external view returns (uint256);
    function exchange(int128 sold, int128 bought, uint256 amount, uint256 minimum) external;
}

interface Feed {
    function latestAnswer() external view returns (int256);
    function report(int256 answer) external;
}

/// Makes all of a round's trades in one transaction, so that a round is one block and needs no reads beforehand.
contract TradingBot {
    using SafeERC20 for IERC20;

    uint256 private constant Q96 = 2 ** 96;
    address public immutable trader;
    uint256 private lastYieldAt;
    address private swapping;

    modifier onlySelf() {
        require(msg.sender == address(this), "Only through run");
        _;
    }

    constructor(address trader_) {
        trader = trader_;
    }

    /// One market that a user has drained or broken must not stop the others, so failures are skipped.
    function run(bytes[] calldata moves) external returns (uint256 made) {
        require(msg.sender == trader, "Only the trader");
        for (uint256 i; i < moves.length; i++) {
            (bool ok,) = address(this).call(moves[i]);
            if (ok) made++;
        }
    }

    /// Trades towards a price, spending at most the limit for the token that is sold.
    function steerV3(Pool pool, uint160 sqrtPrice, uint256 limit0, uint256 limit1) external onlySelf {
        bool zeroForOne = sqrtPrice < pool.slot0();
        swapping = address(pool);
        pool.swap(trader, zeroForOne, int256(zeroForOne ? limit0 : limit1), sqrtPrice, "");
        swapping = address(0);
    }

    function uniswapV3SwapCallback(int256 owed0, int256 owed1, bytes calldata) external {
        require(msg.sender == swapping, "No swap is under way");
        if (owed0 > 0) Pool(msg.sender).token0().safeTransferFrom(trader, msg.sender, uint256(owed0));
        if (owed1 > 0) Pool(msg.sender).token1().safeTransferFrom(trader, msg.sender, uint256(owed1));
    }

    function steerV2(Pool pair, uint160 sqrtPrice, uint256 limit0, uint256 limit1) external onlySelf {
        (uint256 reserve0, uint256 reserve1) = pair.getReserves();
        uint256 liquidity = Math.sqrt(reserve0 * reserve1);
        uint256 wanted0 = Math.mulDiv(liquidity, Q96, sqrtPrice);
        if (wanted0 > reserve0) {
            uint256 sold = Math.min(wanted0 - reserve0, limit0);
            pair.token0().safeTransferFrom(trader, address(pair), sold);
            pair.swap(0, quote(sold, reserve0, reserve1), trader, "");
        } else {
            uint256 sold = Math.min(Math.mulDiv(liquidity, sqrtPrice, Q96) - reserve1, limit1);
            pair.token1().safeTransferFrom(trader, address(pair), sold);
            pair.swap(quote(sold, reserve1, reserve0), 0, trader, "");
        }
    }

    /// Sells whichever of two coins the pool has less of, which keeps it near balance. Amounts are of equal worth.
    function tradeCurve(Curve pool, int128 a, int128 b, uint256 amountA, uint256 amountB) external onlySelf {
        if (pool.balances(a) * amountB < pool.balances(b) * amountA) pool.exchange(a, b, amountA, 0);
        else pool.exchange(b, a, amountB, 0);
    }

    function allow(IERC20 token, address spender) external {
        require(msg.sender == trader, "Only the trader");
        token.forceApprove(spender, type(uint256).max);
    }

    /// Reports ether's price from a pool whose token0 has 6 decimals, and renews the other feeds' rounds.
    function reportPrices(Pool pool, Feed[] calldata feeds) external onlySelf {
        uint256 sqrtPrice = pool.slot0();
        feeds[0].report(int256(Math.mulDiv(1e20 * Q96 / sqrtPrice, Q96, sqrtPrice)));
        for (uint256 i = 1; i < feeds.length; i++) feeds[i].report(feeds[i].latestAnswer());
    }

    /// Pays each vault its yearly rate, in basis points, for the time since the last payment. The first pays nothing.
    function payYield(IERC4626[] calldata vaults, uint256[] calldata rates) external onlySelf {
        uint256 elapsed = lastYieldAt == 0 ? 0 : block.timestamp - lastYieldAt;
        lastYieldAt = block.timestamp;
        for (uint256 i; i < vaults.length; i++) {
            uint256 earned = vaults[i].totalAssets() * rates[i] * elapsed / (10_000 * 365 days);
            if (earned > 0) IERC20(vaults[i].asset()).safeTransferFrom(trader, address(vaults[i]), earned);
        }
    }

    function quote(uint256 sold, uint256 reserveIn, uint256 reserveOut) private pure returns (uint256) {
        return sold * 997 * reserveOut / (reserveIn * 1000 + sold * 997);
    }
}`;

/** The trader loses a few hundred thousand dollars a day to fees, so these last for months. */
export const bot: Recipe = {
  title: 'the trader',
  steps: [
    { kind: 'setBalance', address: TRADER, value: parseEther('10000') },
    place(BOT, solidity('TradingBot', source), [TRADER]),
    give(WETH, TRADER, 50_000),
    ...[USDC, DAI, USDT].map((token) => give(token, TRADER, 150_000_000)),
    ...approveAll([WETH, USDC, DAI, USDT], BOT, TRADER),
    // Curve takes from its caller and pays its caller, so the bot holds these itself.
    ...CURVE_COINS.flatMap((coin) => [
      give(coin, BOT, 20_000_000),
      call(BOT, 'allow', [coin.address, SANDBOX_CONTRACTS.curvePool.address], { from: TRADER }),
    ]),
  ],
};
