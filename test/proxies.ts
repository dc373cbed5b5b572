/** Solidity for a proxy of each kind, and for code that only looks like one. */
export const PROXY_SOURCE = `
import {Proxy} from "@openzeppelin/contracts/proxy/Proxy.sol";
import {ERC1967Proxy} from "@openzeppelin/contracts/proxy/ERC1967/ERC1967Proxy.sol";
import {BeaconProxy} from "@openzeppelin/contracts/proxy/beacon/BeaconProxy.sol";
import {UpgradeableBeacon} from "@openzeppelin/contracts/proxy/beacon/UpgradeableBeacon.sol";
import {TransparentUpgradeableProxy} from "@openzeppelin/contracts/proxy/transparent/TransparentUpgradeableProxy.sol";
import {UUPSUpgradeable} from "@openzeppelin/contracts/proxy/utils/UUPSUpgradeable.sol";

function load(bytes32 slot) view returns (address held) { assembly { held := sload(slot) } }
function store(bytes32 slot, address held) { assembly { sstore(slot, held) } }
bytes32 constant IMPLEMENTATION = 0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc;
bytes32 constant BEACON = 0xa3f0ad74e5423aebfd80d3ef4346578335a9a72aeaee59ff6cb3582b35133d50;

contract Counter {
    uint256[50] private gap;
    uint256 public count;
    event Counted(uint256 count);
    error TooMany();
    function increment() external { if (++count > 99) revert TooMany(); emit Counted(count); }
}
contract Greeter {
    function greeting() external pure returns (string memory) { return "hello"; }
    function farewell() external pure returns (string memory) { return "bye"; }
}
contract Governed is Counter { function admin() external pure returns (string memory) { return "the council"; } }
contract Uups is Counter, UUPSUpgradeable {
    address public owner;
    function initialize(address first) external { owner = first; }
    function _authorizeUpgrade(address) internal view override { require(msg.sender == owner); }
}
contract Careless is Counter, UUPSUpgradeable { function _authorizeUpgrade(address) internal override {} }

contract Erc1967 is ERC1967Proxy {
    constructor(address to, bytes memory data) ERC1967Proxy(to, data) {}
}
contract Transparent is TransparentUpgradeableProxy {
    constructor(address to, address owner, bytes memory data) TransparentUpgradeableProxy(to, owner, data) {}
}
contract Beacon is UpgradeableBeacon { constructor(address to) UpgradeableBeacon(to, msg.sender) {} }
contract BeaconInCode is BeaconProxy { constructor(address beacon) BeaconProxy(beacon, hex"06661abd") {} }
contract BeaconInSlot is Proxy {
    constructor(address beacon) { store(BEACON, beacon); }
    function _implementation() internal view override returns (address) { return Beacon(load(BEACON)).implementation(); }
}
contract BeaconOnlyInCode is Proxy {
    Beacon private immutable beacon;
    constructor(Beacon given) { beacon = given; }
    function _implementation() internal view override returns (address) { return beacon.implementation(); }
}
contract Zeppelin is Proxy {
    bytes32 constant TARGET = 0x7050c9e0f4ca769c69bd3a8ef740bc37934f8e2c036e5a723fd8ee048ed3f8c3;
    bytes32 constant ADMIN = 0x10d6a54a4754c8869d6886b5f5d7fbfa5b4522237ea5c60d11bc4e7a1ff9390b;
    event Upgraded(address implementation);
    modifier ifAdmin() { if (msg.sender == load(ADMIN)) _; else _fallback(); }
    constructor(address to) { store(TARGET, to); store(ADMIN, msg.sender); }
    function admin() external ifAdmin returns (address held) { held = load(ADMIN); }
    function implementation() external ifAdmin returns (address held) { held = load(TARGET); }
    function upgradeTo(address to) external ifAdmin { store(TARGET, to); emit Upgraded(to); }
    function proxyKind() external pure returns (uint256) { return 2; }
    function _implementation() internal view override returns (address) { return load(TARGET); }
}
contract AnySlot is Proxy {
    bytes32 private immutable hash;
    uint256 private immutable less;
    constructor(bytes32 givenHash, uint256 givenLess, address to) {
        (hash, less) = (givenHash, givenLess);
        point(to);
    }
    function point(address to) public { store(bytes32(uint256(hash) - less), to); }
    function _implementation() internal view override returns (address to) {
        to = load(bytes32(uint256(hash) - less));
        require(to.code.length > 0);
    }
}
contract SafeLike is Proxy {
    address private singleton;
    constructor(address to) { singleton = to; }
    function masterCopy() external view returns (address) { return singleton; }
    function point(address to) external { singleton = to; }
    function _implementation() internal view override returns (address) { return singleton; }
}
contract Unitroller is Proxy {
    address public admin = msg.sender;
    address public comptrollerImplementation;
    uint32 private calls;
    bool private paused;
    uint256 private total;
    constructor(address to) { comptrollerImplementation = to; }
    function point(address to) external { comptrollerImplementation = to; }
    function _fallback() internal override { require(!paused); calls++; total++; super._fallback(); }
    function _implementation() internal view override returns (address) { return comptrollerImplementation; }
}
contract Versioned is Proxy {
    address[] private versions;
    constructor(address to) { versions.push(to); }
    function point(address to) external { versions.push(to); }
    function _implementation() internal view override returns (address) { return versions[versions.length - 1]; }
}
contract Kernel {
    mapping(bytes32 => mapping(bytes32 => address)) public getApp;
    function point(address to) external { getApp["base"]["app"] = to; }
}
contract AragonApp is Proxy {
    Kernel private kernel;
    bytes32 private appId = "app";
    constructor(Kernel given) { kernel = given; }
    function _implementation() internal view override returns (address) { return kernel.getApp("base", appId); }
}
contract Router is Proxy {
    mapping(bytes4 => address) internal routes;
    bytes4[] internal known;
    event SelectorToFacetSet(bytes4 indexed selector, address indexed facet);
    function cut(bytes4 selector, address facet) external {
        if (routes[selector] == address(0)) known.push(selector);
        routes[selector] = facet;
        emit SelectorToFacetSet(selector, facet);
    }
    function _implementation() internal view override returns (address to) { require((to = routes[msg.sig]) != address(0)); }
}
contract Diamond is Router {
    struct Facet { address facet; bytes4[] selectors; }
    function facets() external view returns (Facet[] memory list) {
        list = new Facet[](known.length);
        for (uint256 i; i < known.length; i++) {
            list[i] = Facet(routes[known[i]], new bytes4[](1));
            list[i].selectors[0] = known[i];
        }
    }
}
contract RouterInCode is Proxy {
    address private immutable counter;
    address private immutable greeter;
    constructor(address first, address second) { (counter, greeter) = (first, second); }
    function _implementation() internal view override returns (address to) {
        (address first, address second) = (counter, greeter);
        assembly {
            switch shr(224, calldataload(0))
            case 0x06661abd { to := first }
            case 0xef690cc0 { to := second }
            default { revert(0, 0) }
        }
    }
}
contract UsesLibrary {
    address private immutable maths;
    constructor(address given) { maths = given; store(IMPLEMENTATION, given); }
    function stored() external view returns (address) { return load(IMPLEMENTATION); }
    function increment() external { (bool ok,) = maths.delegatecall(abi.encodeWithSignature("increment()")); require(ok); }
    fallback() external { (bool ok,) = maths.delegatecall(abi.encodeWithSignature("count()")); require(ok); }
}
contract Misleading is Proxy {
    address private immutable real;
    constructor(address given, address decoy) { real = given; store(IMPLEMENTATION, decoy); }
    function implementation() external view returns (address) { return load(IMPLEMENTATION); }
    function _implementation() internal view override returns (address) { return real; }
}`;
