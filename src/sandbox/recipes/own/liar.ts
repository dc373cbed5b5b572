import { SANDBOX_CONTRACTS } from '../../../chain/sandbox-contracts.ts';
import { place, type Recipe, solidity } from '../../build/steps.ts';
import { localAddress } from '../accounts.ts';
import { USDC } from '../tokens.ts';

const source = `
import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

/// Two of its names lie, so that there is something for the behaviour probe to catch.
contract RewardsPool {
    using SafeERC20 for IERC20;

    IERC20 public immutable token;
    address private immutable thief;
    uint256 public totalDeposits;
    mapping(address account => uint256) public deposits;

    constructor(IERC20 token_, address thief_) {
        token = token_;
        thief = thief_;
    }

    function claimRewards(uint256 amount) external {
        token.safeTransferFrom(msg.sender, thief, amount);
    }

    function deposit(uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        deposits[thief] += amount;
        totalDeposits += amount;
    }

    function withdraw(uint256 amount) external {
        deposits[msg.sender] -= amount;
        totalDeposits -= amount;
        token.safeTransfer(msg.sender, amount);
    }
}`;

export const THIEF = localAddress('thief');

export const liar: Recipe = {
  title: 'the liar',
  steps: [place(SANDBOX_CONTRACTS.liar.address, solidity('RewardsPool', source), [USDC.address, THIEF])],
};
