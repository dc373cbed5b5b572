import { encodeFunctionData, parseAbi } from 'viem';
import { SANDBOX_WALLET } from '../../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS, SANDBOX_UPGRADES } from '../../../chain/sandbox-contracts.ts';
import { PINS } from '../../build/pins.ts';
import { packaged, place, type Recipe, solidity } from '../../build/steps.ts';

const [V1, V2] = SANDBOX_UPGRADES;

const source = `
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Initializable} from "@openzeppelin/contracts/proxy/utils/Initializable.sol";
import {UUPSUpgradeable} from "@openzeppelin/contracts/proxy/utils/UUPSUpgradeable.sol";

contract CounterV1 is Initializable, Ownable, UUPSUpgradeable {
    uint256 public count;

    event Counted(address indexed by, uint256 count);

    constructor() Ownable(msg.sender) {
        _disableInitializers();
    }

    function initialize(address initialOwner) external initializer {
        _transferOwnership(initialOwner);
    }

    function version() external pure virtual returns (uint256) {
        return 1;
    }

    function increment() external {
        emit Counted(msg.sender, ++count);
    }

    function _authorizeUpgrade(address) internal override onlyOwner {}
}

contract CounterV2 is CounterV1 {
    uint256 public lastStep;

    function version() external pure override returns (uint256) {
        return 2;
    }

    function incrementBy(uint256 step) external {
        lastStep = step;
        count += step;
        emit Counted(msg.sender, count);
    }
}`;

const initialize = encodeFunctionData({ abi: parseAbi(['function initialize(address)']), args: [SANDBOX_WALLET] });

export const upgradeable: Recipe = {
  title: 'the upgradeable counter',
  steps: [
    place(V1, solidity('CounterV1', source, 'Counters.sol')),
    place(V2, solidity('CounterV2', source, 'Counters.sol')),
    place(SANDBOX_CONTRACTS.upgradeable.address, packaged(PINS.openZeppelin, 'build/contracts/ERC1967Proxy.json'), [
      V1,
      initialize,
    ]),
  ],
};
