import { type Address, labelhash, namehash } from 'viem';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { PINS } from '../build/pins.ts';
import { call, packaged, place, type Recipe, type Step, solidity } from '../build/steps.ts';
import { DEPLOYER, TRADER } from './accounts.ts';

const REGISTRY = '0x00000000000C2E074eC69A0dFb2997BA6C7d2e1e';
const RESOLVER = '0x4976fb03C32e5B8cfe2b6cCB31c09Ba78EBaBa41';
/** Where viem looks on mainnet. */
const UNIVERSAL_RESOLVER = '0xeEeEEEeE14D718C2B47D9923Deab1335E144EeEe';

const universalResolver = solidity(
  'UniversalResolverStandIn',
  `
import {Strings} from "@openzeppelin/contracts/utils/Strings.sol";

interface Registry {
    function resolver(bytes32 node) external view returns (address);
}

interface Resolver {
    function addr(bytes32 node) external view returns (address);
    function name(bytes32 node) external view returns (string memory);
}

/// The two calls that viem makes, answered from the registry. It follows no wildcards and no gateways.
contract UniversalResolverStandIn {
    Registry public immutable registry;

    error ResolverNotFound(bytes name);
    error ResolverError(bytes errorData);
    error ReverseAddressMismatch(string primary, bytes primaryAddress);

    constructor(Registry registry_) {
        registry = registry_;
    }

    function resolveWithGateways(bytes calldata name, bytes calldata data, string[] calldata)
        external
        view
        returns (bytes memory result, address resolver)
    {
        resolver = registry.resolver(hashPacket(name));
        if (resolver == address(0)) revert ResolverNotFound(name);
        bool ok;
        (ok, result) = resolver.staticcall(data);
        if (!ok) revert ResolverError(result);
    }

    function reverseWithGateways(bytes memory account, uint256, string[] memory)
        external
        view
        returns (string memory primary, address resolver, address reverseResolver)
    {
        bytes32 node = hashText(abi.encodePacked(Strings.toHexString(address(bytes20(account))), ".addr.reverse"), 2);
        reverseResolver = registry.resolver(node);
        if (reverseResolver == address(0)) return ("", address(0), address(0));
        primary = Resolver(reverseResolver).name(node);

        node = hashText(bytes(primary), 0);
        resolver = registry.resolver(node);
        address forward = resolver == address(0) ? address(0) : Resolver(resolver).addr(node);
        if (forward != address(bytes20(account))) revert ReverseAddressMismatch(primary, abi.encodePacked(forward));
    }

    /// The namehash of a name in DNS form, where each label follows its length.
    function hashPacket(bytes calldata name) private pure returns (bytes32) {
        uint256 end = 1 + uint256(uint8(name[0]));
        if (end == 1) return 0;
        return keccak256(abi.encode(hashPacket(name[end:]), keccak256(name[1:end])));
    }

    /// The namehash of a dotted name, from the given offset on.
    function hashText(bytes memory name, uint256 start) private pure returns (bytes32) {
        if (start >= name.length) return 0;
        bytes memory label;
        while (start < name.length && name[start] != ".") label = abi.encodePacked(label, name[start++]);
        return keccak256(abi.encode(hashText(name, start + 1), keccak256(label)));
    }
}`,
);

function claim(name: string): Step {
  const [label = '', ...parent] = name.split('.');
  return call(REGISTRY, 'setSubnodeOwner', [namehash(parent.join('.')), labelhash(label), DEPLOYER]);
}

/** Points a name at an address, and the address's reverse record back at the name. */
function register(name: string, address: Address): Step[] {
  const reverse = `${address.slice(2).toLowerCase()}.addr.reverse`;
  return [
    ...[name, reverse].flatMap((each) => [claim(each), call(REGISTRY, 'setResolver', [namehash(each), RESOLVER])]),
    call(RESOLVER, 'setAddr', [namehash(name), address]),
    call(RESOLVER, 'setName', [namehash(reverse), name]),
  ];
}

export const ens: Recipe = {
  title: 'ENS',
  steps: [
    place(REGISTRY, packaged(PINS.ens, 'abis/ens/ENSRegistry.json')),
    place(RESOLVER, packaged(PINS.ens, 'abis/resolver/PublicResolver.json'), [REGISTRY]),
    place(UNIVERSAL_RESOLVER, universalResolver, [REGISTRY]),
    ...['eth', 'sandbox.eth', 'reverse', 'addr.reverse'].map(claim),
    ...register('pool.sandbox.eth', SANDBOX_CONTRACTS.v3Pool.address),
    ...register('trader.sandbox.eth', TRADER),
  ],
};
