import type { Interface } from './interface.ts';

export const CONTROL: Interface[] = [
  { name: 'ERC-165', standsAlone: true, core: 'supportsInterface(bytes4 interfaceId) view returns (bool)' },
  {
    name: 'Ownable',
    standsAlone: true,
    core: `
      owner() view returns (address)
      pendingOwner() view returns (address)
      transferOwnership(address newOwner)
      acceptOwnership()
      renounceOwnership()`,
    extra: `
      event OwnershipTransferred(address indexed previousOwner, address indexed newOwner)
      event OwnershipTransferStarted(address indexed previousOwner, address indexed newOwner)`,
  },
  {
    name: 'Pausable',
    standsAlone: true,
    core: `
      paused() view returns (bool)
      pause()
      unpause()`,
    extra: `
      event Paused(address account)
      event Unpaused(address account)`,
  },
  {
    name: 'AccessControl',
    standsAlone: true,
    core: `
      DEFAULT_ADMIN_ROLE() view returns (bytes32)
      hasRole(bytes32 role, address account) view returns (bool)
      getRoleAdmin(bytes32 role) view returns (bytes32)
      getRoleMember(bytes32 role, uint256 index) view returns (address)
      getRoleMemberCount(bytes32 role) view returns (uint256)
      grantRole(bytes32 role, address account)
      revokeRole(bytes32 role, address account)
      renounceRole(bytes32 role, address account)`,
    extra: `
      event RoleGranted(bytes32 indexed role, address indexed account, address indexed sender)
      event RoleRevoked(bytes32 indexed role, address indexed account, address indexed sender)
      event RoleAdminChanged(bytes32 indexed role, bytes32 indexed previousAdminRole, bytes32 indexed newAdminRole)`,
  },
  {
    name: 'Proxy',
    standsAlone: true,
    core: `
      implementation() view returns (address)
      admin() view returns (address)
      changeAdmin(address newAdmin)
      upgradeTo(address newImplementation)
      upgradeToAndCall(address newImplementation, bytes data) payable
      upgradeAndCall(address proxy, address implementation, bytes data) payable
      proxiableUUID() view returns (bytes32)
      UPGRADE_INTERFACE_VERSION() view returns (string)`,
    extra: `
      initialize(address, bytes) payable
      event Upgraded(address indexed implementation)
      event BeaconUpgraded(address indexed beacon)
      event AdminChanged(address previousAdmin, address newAdmin)
      event Initialized(uint8 version)
      event Initialized(uint64 version)`,
  },
  {
    name: 'ERC-2535',
    standsAlone: true,
    core: `
      facets() view returns ((address facetAddress, bytes4[] functionSelectors)[])
      facetAddresses() view returns (address[])
      facetAddress(bytes4 selector) view returns (address)
      facetFunctionSelectors(address facet) view returns (bytes4[])
      diamondCut(FacetCut[] cuts, address init, bytes data)`,
    extra: `
      struct FacetCut { address facetAddress; uint8 action; bytes4[] functionSelectors; }
      event DiamondCut(FacetCut[] cuts, address init, bytes data)`,
  },
  {
    name: 'Safe',
    core: `
      VERSION() view returns (string)
      nonce() view returns (uint256)
      getOwners() view returns (address[])
      getThreshold() view returns (uint256)
      isOwner(address owner) view returns (bool)
      domainSeparator() view returns (bytes32)
      approvedHashes(address owner, bytes32 hash) view returns (uint256)
      signedMessages(bytes32 hash) view returns (uint256)
      getTransactionHash(address to, uint256 value, bytes data, uint8 operation, uint256 safeTxGas, uint256 baseGas, uint256 gasPrice, address gasToken, address refundReceiver, uint256 nonce) view returns (bytes32)
      execTransaction(address to, uint256 value, bytes data, uint8 operation, uint256 safeTxGas, uint256 baseGas, uint256 gasPrice, address gasToken, address refundReceiver, bytes signatures) payable returns (bool success)
      execTransactionFromModule(address to, uint256 value, bytes data, uint8 operation) returns (bool success)
      setup(address[] owners, uint256 threshold, address to, bytes data, address fallbackHandler, address paymentToken, uint256 payment, address paymentReceiver)
      approveHash(bytes32 hashToApprove)
      addOwnerWithThreshold(address owner, uint256 threshold)
      removeOwner(address prevOwner, address owner, uint256 threshold)
      swapOwner(address prevOwner, address oldOwner, address newOwner)
      changeThreshold(uint256 threshold)
      enableModule(address module)
      disableModule(address prevModule, address module)`,
    extra: `
      isModuleEnabled(address module) view returns (bool)
      getModulesPaginated(address start, uint256 pageSize) view returns (address[] modules, address next)
      setFallbackHandler(address handler)
      setGuard(address guard)
      event ExecutionFromModuleSuccess(address indexed module)
      event ExecutionFromModuleFailure(address indexed module)
      event SafeReceived(address indexed sender, uint256 value)
      event ApproveHash(bytes32 indexed approvedHash, address indexed owner)
      event ChangedThreshold(uint256 threshold)`,
  },
  {
    name: 'Multicall3',
    core: `
      aggregate(Call[] calls) payable returns (uint256 blockNumber, bytes[] returnData)
      aggregate3((address target, bool allowFailure, bytes callData)[] calls) payable returns (Result[] returnData)
      aggregate3Value((address target, bool allowFailure, uint256 value, bytes callData)[] calls) payable returns (Result[] returnData)
      blockAndAggregate(Call[] calls) payable returns (uint256 blockNumber, bytes32 blockHash, Result[] returnData)
      tryAggregate(bool requireSuccess, Call[] calls) payable returns (Result[] returnData)
      tryBlockAndAggregate(bool requireSuccess, Call[] calls) payable returns (uint256 blockNumber, bytes32 blockHash, Result[] returnData)
      getBasefee() view returns (uint256 basefee)
      getBlockHash(uint256 blockNumber) view returns (bytes32 blockHash)
      getBlockNumber() view returns (uint256 blockNumber)
      getChainId() view returns (uint256 chainid)
      getCurrentBlockCoinbase() view returns (address coinbase)
      getCurrentBlockDifficulty() view returns (uint256 difficulty)
      getCurrentBlockGasLimit() view returns (uint256 gaslimit)
      getCurrentBlockTimestamp() view returns (uint256 timestamp)
      getEthBalance(address addr) view returns (uint256 balance)
      getLastBlockHash() view returns (bytes32 blockHash)`,
    extra: `
      struct Call { address target; bytes callData; }
      struct Result { bool success; bytes returnData; }`,
  },
  { name: 'Multicall', standsAlone: true, core: 'multicall(bytes[] data) payable returns (bytes[] results)' },
];
