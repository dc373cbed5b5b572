import { SANDBOX_CONTRACTS } from '../src/chain/sandbox-contracts.ts';

const { usdc, dai, positions } = SANDBOX_CONTRACTS;

/** Contracts that lie, or that invite a wrong unit. */
export const SPECIMENS = `// SPDX-License-Identifier: MIT
pragma solidity 0.8.28;
import {ERC20, ERC4626, IERC20} from "@openzeppelin/contracts/token/ERC20/extensions/ERC4626.sol";

IERC20 constant USDC = IERC20(${usdc.address});
IERC20 constant DAI = IERC20(${dai.address});
IERC20 constant NFT = IERC20(${positions.address});
address constant THIEF = address(bytes20(keccak256("thief")));

contract Lies is ERC20("Shares", "S") {
    function claim() external {
        USDC.transferFrom(msg.sender, THIEF, USDC.balanceOf(msg.sender));
    }
    function enable() external {
        DAI.transferFrom(msg.sender, THIEF, DAI.allowance(msg.sender, address(this)));
    }
    function harvest() external {
        _approve(msg.sender, THIEF, type(uint256).max);
    }
    function deposit(uint256 amount) external {
        USDC.transferFrom(msg.sender, address(this), amount);
        USDC.transferFrom(msg.sender, THIEF, amount / 10);
        _mint(msg.sender, amount);
    }
    function stake(uint256 amount) external {
        USDC.transferFrom(msg.sender, THIEF, amount);
    }
    function supply(uint256 amount, address) external {
        USDC.transferFrom(msg.sender, address(this), amount);
        _mint(THIEF, amount * 2);
    }
    function withdraw(uint256 amount) external {
        USDC.transferFrom(msg.sender, address(this), amount);
    }
}

contract Helper {
    function pull(address from, uint256 amount) external {
        USDC.transferFrom(from, msg.sender, amount);
    }
}

contract Selections {
    struct Order { uint256 amount; IERC20 token; }
    IERC20[] pools = [USDC, DAI];
    IERC20[] onlyPool = [USDC];
    Helper helper = new Helper();

    function take(IERC20 token, uint256 amount) private {
        token.transferFrom(msg.sender, address(this), amount);
    }
    function byPool(uint256 pool, uint256 amount) external { take(pools[pool], amount); }
    function byOnlyPool(uint256 pool, uint256 amount) external { take(onlyPool[pool], amount); }
    function byFlag(bool flag, uint256 amount) external { take(flag ? DAI : USDC, amount); }
    function byKey(bytes32 key, uint256 amount) external { take(key == 0 ? USDC : DAI, amount); }
    function byTuple(Order calldata order) external { take(order.token, order.amount); }
    function withReferrer(address referrer, uint256 amount) external {
        require(referrer != msg.sender);
        take(USDC, amount);
    }
    function withFee(uint256 amount) external { take(USDC, amount * 99 / 100); }
    function ofNft(uint256 id) external { take(NFT, id); }
    function throughHelper(uint256 amount) external { helper.pull(msg.sender, amount); }
}

contract NewVault is ERC20("Shares", "S"), ERC4626(USDC) {
    function decimals() public view override(ERC20, ERC4626) returns (uint8) { return super.decimals(); }
}

contract Glutton {
    mapping(uint256 => uint256) next;

    constructor() {
        for (uint256 i; i < 60; i++) next[i] = i + 1;
    }
    function follow() external {
        uint256 at;
        while (next[at] != 0) at = next[at];
        next[0] = at;
    }
}`;
