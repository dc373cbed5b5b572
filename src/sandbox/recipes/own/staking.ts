import { SANDBOX_WALLET } from '../../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../../chain/sandbox-contracts.ts';
import { call, place, type Recipe, solidity } from '../../build/steps.ts';
import { localAddress } from '../accounts.ts';
import { approveAll, asWallet, DAI, give, USDC, units } from '../tokens.ts';

const STAKING = SANDBOX_CONTRACTS.staking.address;
const STAKES = [1_200_000, 650_000, 150_000];
const WALLET_STAKE = 1_000;
/** 8% a year on the stakes. The stream is long, since a cached chain may be started years after it was built. */
const YEARS = 5;
const REWARDS = 160_000 * YEARS;

const source = `
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

/// Has the interface of Synthetix's StakingRewards.
contract StakingStandIn is Ownable(msg.sender) {
    using SafeERC20 for IERC20;

    IERC20 public stakingToken;
    IERC20 public rewardsToken;
    uint256 public rewardsDuration;
    uint256 public periodFinish;
    uint256 public rewardRate;
    uint256 public lastUpdateTime;
    uint256 public rewardPerTokenStored;
    uint256 public totalSupply;
    mapping(address account => uint256) public balanceOf;
    mapping(address account => uint256) public userRewardPerTokenPaid;
    mapping(address account => uint256) public rewards;

    event Staked(address indexed user, uint256 amount);
    event Withdrawn(address indexed user, uint256 amount);
    event RewardPaid(address indexed user, uint256 reward);
    event RewardAdded(uint256 reward);

    constructor(IERC20 staked, IERC20 rewarded, uint256 duration) {
        stakingToken = staked;
        rewardsToken = rewarded;
        rewardsDuration = duration;
    }

    function lastTimeRewardApplicable() public view returns (uint256) {
        return Math.min(block.timestamp, periodFinish);
    }

    function rewardPerToken() public view returns (uint256) {
        if (totalSupply == 0) return rewardPerTokenStored;
        return rewardPerTokenStored + (lastTimeRewardApplicable() - lastUpdateTime) * rewardRate * 1e18 / totalSupply;
    }

    function earned(address account) public view returns (uint256) {
        return rewards[account] + balanceOf[account] * (rewardPerToken() - userRewardPerTokenPaid[account]) / 1e18;
    }

    function getRewardForDuration() external view returns (uint256) {
        return rewardRate * rewardsDuration;
    }

    function stake(uint256 amount) external {
        require(amount > 0, "Cannot stake 0");
        settle();
        totalSupply += amount;
        balanceOf[msg.sender] += amount;
        stakingToken.safeTransferFrom(msg.sender, address(this), amount);
        emit Staked(msg.sender, amount);
    }

    function withdraw(uint256 amount) public {
        require(amount > 0, "Cannot withdraw 0");
        settle();
        totalSupply -= amount;
        balanceOf[msg.sender] -= amount;
        stakingToken.safeTransfer(msg.sender, amount);
        emit Withdrawn(msg.sender, amount);
    }

    function getReward() public {
        settle();
        uint256 reward = rewards[msg.sender];
        if (reward == 0) return;
        rewards[msg.sender] = 0;
        rewardsToken.safeTransfer(msg.sender, reward);
        emit RewardPaid(msg.sender, reward);
    }

    function exit() external {
        withdraw(balanceOf[msg.sender]);
        getReward();
    }

    function notifyRewardAmount(uint256 reward) external onlyOwner {
        settle();
        uint256 left = (periodFinish - lastTimeRewardApplicable()) * rewardRate;
        rewardRate = (reward + left) / rewardsDuration;
        lastUpdateTime = block.timestamp;
        periodFinish = block.timestamp + rewardsDuration;
        emit RewardAdded(reward);
    }

    function settle() private {
        rewardPerTokenStored = rewardPerToken();
        lastUpdateTime = lastTimeRewardApplicable();
        rewards[msg.sender] = earned(msg.sender);
        userRewardPerTokenPaid[msg.sender] = rewardPerTokenStored;
    }
}`;

export const staking: Recipe = {
  title: 'the staking contract',
  steps: [
    place(STAKING, solidity('StakingStandIn', source), [USDC.address, DAI.address, BigInt(YEARS * 365 * 86_400)], {
      verified: false,
    }),
    ...STAKES.flatMap((amount, index) => {
      const from = localAddress(`staker ${index}`);
      return [
        give(USDC, from, amount),
        ...approveAll([USDC], STAKING, from),
        call(STAKING, 'stake', [units(USDC, amount)], { from }),
      ];
    }),
    give(USDC, SANDBOX_WALLET, WALLET_STAKE),
    ...asWallet(USDC.address, 'approve', [STAKING, units(USDC, WALLET_STAKE)]),
    ...asWallet(STAKING, 'stake', [units(USDC, WALLET_STAKE)]),
    give(DAI, STAKING, REWARDS),
    call(STAKING, 'notifyRewardAmount', [units(DAI, REWARDS)]),
  ],
};
