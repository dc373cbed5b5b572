import {
  encodeAbiParameters,
  encodeFunctionData,
  erc20Abi,
  keccak256,
  parseAbiParameters,
  parseEther,
  toHex,
} from 'viem';
import { SANDBOX_WALLET } from '../../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../../chain/sandbox-contracts.ts';
import { call, place, type Recipe, solidity } from '../../build/steps.ts';
import { DEPLOYER, localAddress, TRADER } from '../accounts.ts';
import { asWallet, give, USDC, units } from '../tokens.ts';

const GOVERNOR = SANDBOX_CONTRACTS.governor.address;
const VOTES = localAddress('votes');
const OPPONENT = localAddress('opponent');
const VOTING_DELAY = 600;
const [AGAINST, FOR] = [0, 1];

const source = `
import {Governor} from "@openzeppelin/contracts/governance/Governor.sol";
import {GovernorCountingSimple} from "@openzeppelin/contracts/governance/extensions/GovernorCountingSimple.sol";
import {GovernorStorage} from "@openzeppelin/contracts/governance/extensions/GovernorStorage.sol";
import {GovernorVotes, IVotes} from "@openzeppelin/contracts/governance/extensions/GovernorVotes.sol";
import {ERC20, ERC20Votes} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Votes.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";

/// Its clock is the time, since each start of the sandbox counts blocks from zero again.
contract SandboxVotes is ERC20Votes {
    constructor() ERC20("Sandbox Votes", "VOTE") EIP712("Sandbox Votes", "1") {
        _mint(msg.sender, 1_000_000 ether);
    }

    function clock() public view override returns (uint48) {
        return uint48(block.timestamp);
    }

    function CLOCK_MODE() public pure override returns (string memory) {
        return "mode=timestamp";
    }
}

contract SandboxGovernor is GovernorCountingSimple, GovernorStorage, GovernorVotes {
    constructor(IVotes votes) Governor("Sandbox Governor") GovernorVotes(votes) {}

    function votingDelay() public pure override returns (uint256) {
        return ${VOTING_DELAY};
    }

    /// Long, so that the proposal is still open when a cached chain is started years later.
    function votingPeriod() public pure override returns (uint256) {
        return 5 * 365 days;
    }

    function quorum(uint256) public pure override returns (uint256) {
        return 400_000 ether;
    }

    function _propose(
        address[] memory targets,
        uint256[] memory values,
        bytes[] memory calldatas,
        string memory description,
        address proposer
    ) internal override(Governor, GovernorStorage) returns (uint256) {
        return super._propose(targets, values, calldatas, description, proposer);
    }
}`;

const description = 'Grant 25,000 USDC to the trader';
const grant = encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [TRADER, units(USDC, 25_000)] });
const actions = [[USDC.address], [0n], [grant]] as const;
const proposalId = BigInt(
  keccak256(
    encodeAbiParameters(parseAbiParameters('address[], uint256[], bytes[], bytes32'), [
      ...actions,
      keccak256(toHex(description)),
    ]),
  ),
);

export const governor: Recipe = {
  title: 'the governor',
  steps: [
    place(VOTES, solidity('SandboxVotes', source, 'Governance.sol')),
    place(GOVERNOR, solidity('SandboxGovernor', source, 'Governance.sol'), [VOTES]),
    give(USDC, GOVERNOR, 250_000),
    call(VOTES, 'transfer', [SANDBOX_WALLET, parseEther('25000')]),
    call(VOTES, 'transfer', [OPPONENT, parseEther('140000')]),
    call(VOTES, 'transfer', [TRADER, parseEther('450000')]),
    ...[DEPLOYER, OPPONENT].map((from) => call(VOTES, 'delegate', [from], { from })),
    ...asWallet(VOTES, 'delegate', [SANDBOX_WALLET]),
    call(GOVERNOR, 'propose', [...actions, description]),
    { kind: 'wait', seconds: VOTING_DELAY + 1 },
    // The wallet's vote would reach the quorum.
    call(GOVERNOR, 'castVote', [proposalId, FOR]),
    call(GOVERNOR, 'castVote', [proposalId, AGAINST], { from: OPPONENT }),
  ],
};
