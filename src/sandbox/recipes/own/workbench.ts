import { SANDBOX_WALLET } from '../../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../../chain/sandbox-contracts.ts';
import { place, type Recipe, solidity } from '../../build/steps.ts';

const source = `
/// A form for every ABI type. Each write records the hash of its calldata, which shows that it was encoded exactly.
contract Workbench {
    enum Side { Buy, Sell, Hold }
    struct Point { int32 x; int32 y; }
    struct Order { address maker; uint128 size; Side side; Point origin; string memo; uint16[] tags; }

    bytes32 public lastCallHash;
    uint256 public callCount;
    mapping(address account => uint256) public stake;
    string[] public items;

    event Called(address indexed caller, bytes4 indexed selector, bytes32 callHash, uint256 value);

    modifier recorded() {
        record();
        _;
    }

    constructor(address staker) {
        stake[staker] = 12;
        items.push("ember");
        items.push("ash");
        items.push("bone");
    }

    function set(uint256 value) external recorded {}
    function set(uint8 value) external recorded {}
    function setIntegers(uint8 small, uint24 medium, int8 signedSmall, int256 signedLarge) external recorded {}
    function setText(string calldata text) external recorded {}
    function setBytes(bytes calldata data, bytes4 tag, bytes32 digest) external recorded {}
    function setFlag(bool enabled) external recorded {}
    function setAccount(address account) external recorded {}
    function setSide(Side side) external recorded {}
    function setArrays(uint16[3] calldata triple, address[] calldata accounts, string[] calldata words) external recorded {}
    function setGrid(uint256[][] calldata rows, int8[2][] calldata pairs) external recorded {}
    function setOrder(Order calldata order) external recorded {}
    function setPoints(Point[] calldata points) external recorded {}
    function setUnnamed(uint256, address, bool) external recorded {}
    function pay(string calldata memo) external payable recorded {}

    function myStake() external view returns (uint256) {
        return stake[msg.sender];
    }

    function alwaysReverts() external pure returns (uint256) {
        revert("This getter always reverts");
    }

    function multiply(uint256 a, uint256 b) external pure returns (uint256 product) {
        return a * b;
    }

    function itemCount() external view returns (uint256) {
        return items.length;
    }

    function record() private {
        lastCallHash = keccak256(msg.data);
        callCount++;
        emit Called(msg.sender, msg.sig, lastCallHash, msg.value);
    }
}`;

export const workbench: Recipe = {
  title: 'the workbench',
  steps: [place(SANDBOX_CONTRACTS.workbench.address, solidity('Workbench', source), [SANDBOX_WALLET])],
};
