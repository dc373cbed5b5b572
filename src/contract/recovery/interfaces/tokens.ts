import type { Interface } from './interface.ts';

export const TOKENS: Interface[] = [
  {
    name: 'ERC-20',
    core: `
      totalSupply() view returns (uint256)
      balanceOf(address account) view returns (uint256)
      allowance(address owner, address spender) view returns (uint256)
      transfer(address to, uint256 amount) returns (bool)
      transferFrom(address from, address to, uint256 amount) returns (bool)
      approve(address spender, uint256 amount) returns (bool)`,
    extra: `
      name() view returns (string)
      symbol() view returns (string)
      decimals() view returns (uint8)
      increaseAllowance(address spender, uint256 addedValue) returns (bool)
      decreaseAllowance(address spender, uint256 subtractedValue) returns (bool)
      mint(address to, uint256 amount)
      burn(uint256 amount)
      burnFrom(address account, uint256 amount)
      event Transfer(address indexed from, address indexed to, uint256 value)
      event Approval(address indexed owner, address indexed spender, uint256 value)`,
  },
  {
    name: 'Permit',
    standsAlone: true,
    core: `
      permit(address owner, address spender, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s)
      permit(address holder, address spender, uint256 nonce, uint256 expiry, bool allowed, uint8 v, bytes32 r, bytes32 s)
      nonces(address owner) view returns (uint256)
      DOMAIN_SEPARATOR() view returns (bytes32)
      PERMIT_TYPEHASH() view returns (bytes32)
      eip712Domain() view returns (bytes1 fields, string name, string version, uint256 chainId, address verifyingContract, bytes32 salt, uint256[] extensions)`,
  },
  {
    name: 'Votes',
    core: `
      delegate(address delegatee)
      delegates(address account) view returns (address)
      numCheckpoints(address account) view returns (uint32)
      delegateBySig(address delegatee, uint256 nonce, uint256 expiry, uint8 v, bytes32 r, bytes32 s)`,
    extra: `
      getVotes(address account) view returns (uint256)
      getCurrentVotes(address account) view returns (uint256)
      getPastVotes(address account, uint256 timepoint) view returns (uint256)
      getPriorVotes(address account, uint256 blockNumber) view returns (uint256)`,
  },
  {
    name: 'WETH',
    core: `
      deposit() payable
      withdraw(uint256 wad)
      decimals() view returns (uint8)`,
    extra: `
      event Deposit(address indexed dst, uint256 wad)
      event Withdrawal(address indexed src, uint256 wad)`,
  },
  {
    name: 'ERC-4626',
    core: `
      asset() view returns (address)
      totalAssets() view returns (uint256)
      convertToShares(uint256 assets) view returns (uint256 shares)
      convertToAssets(uint256 shares) view returns (uint256 assets)
      maxDeposit(address receiver) view returns (uint256 maxAssets)
      maxMint(address receiver) view returns (uint256 maxShares)
      maxWithdraw(address owner) view returns (uint256 maxAssets)
      maxRedeem(address owner) view returns (uint256 maxShares)
      previewDeposit(uint256 assets) view returns (uint256 shares)
      previewMint(uint256 shares) view returns (uint256 assets)
      previewWithdraw(uint256 assets) view returns (uint256 shares)
      previewRedeem(uint256 shares) view returns (uint256 assets)
      deposit(uint256 assets, address receiver) returns (uint256 shares)
      mint(uint256 shares, address receiver) returns (uint256 assets)
      withdraw(uint256 assets, address receiver, address owner) returns (uint256 shares)
      redeem(uint256 shares, address receiver, address owner) returns (uint256 assets)`,
    extra: `
      event Deposit(address indexed sender, address indexed owner, uint256 assets, uint256 shares)
      event Withdraw(address indexed sender, address indexed receiver, address indexed owner, uint256 assets, uint256 shares)`,
  },
  {
    name: 'ERC-721',
    core: `
      balanceOf(address owner) view returns (uint256)
      ownerOf(uint256 tokenId) view returns (address)
      getApproved(uint256 tokenId) view returns (address)
      isApprovedForAll(address owner, address operator) view returns (bool)
      approve(address to, uint256 tokenId)
      setApprovalForAll(address operator, bool approved)
      transferFrom(address from, address to, uint256 tokenId)
      safeTransferFrom(address from, address to, uint256 tokenId)
      safeTransferFrom(address from, address to, uint256 tokenId, bytes data)`,
    extra: `
      name() view returns (string)
      symbol() view returns (string)
      totalSupply() view returns (uint256)
      tokenURI(uint256 tokenId) view returns (string)
      tokenByIndex(uint256 index) view returns (uint256)
      tokenOfOwnerByIndex(address owner, uint256 index) view returns (uint256)
      burn(uint256 tokenId)
      mint(address, uint256)
      event Transfer(address indexed from, address indexed to, uint256 indexed tokenId)
      event Approval(address indexed owner, address indexed approved, uint256 indexed tokenId)
      event ApprovalForAll(address indexed owner, address indexed operator, bool approved)`,
  },
  {
    name: 'ERC-1155',
    core: `
      balanceOf(address account, uint256 id) view returns (uint256)
      balanceOfBatch(address[] accounts, uint256[] ids) view returns (uint256[])
      isApprovedForAll(address account, address operator) view returns (bool)
      setApprovalForAll(address operator, bool approved)
      safeTransferFrom(address from, address to, uint256 id, uint256 value, bytes data)
      safeBatchTransferFrom(address from, address to, uint256[] ids, uint256[] values, bytes data)`,
    extra: `
      uri(uint256 id) view returns (string)
      event TransferSingle(address indexed operator, address indexed from, address indexed to, uint256 id, uint256 value)
      event TransferBatch(address indexed operator, address indexed from, address indexed to, uint256[] ids, uint256[] values)
      event ApprovalForAll(address indexed account, address indexed operator, bool approved)
      event URI(string value, uint256 indexed id)`,
  },
];
