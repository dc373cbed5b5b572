/** Solidity for the tests of discovery, in Node and in the browser. */
export const DISCOVERY_CONTRACTS = `
contract Moon {
  string public symbol = "MOON";
  uint8 public decimals = 18;
  mapping(address => uint) public balanceOf;
  event Transfer(address indexed from, address indexed to, uint value);
  function mint(address to, uint value) external { balanceOf[to] += value; emit Transfer(address(0), to, value); }
  function transfer(address to, uint value) external returns (bool) {
    balanceOf[msg.sender] -= value;
    balanceOf[to] += value;
    emit Transfer(msg.sender, to, value);
    return true;
  }
}

// With its code at a real factory's address, it announces pools by the thousand.
contract Announcer {
  event PairCreated(address indexed token0, address indexed token1, address pair, uint index);
  function announce(address token0, address token1, uint first, uint count) external {
    for (uint i = first; i < first + count; i++)
      emit PairCreated(token0, token1, address(uint160(uint(keccak256(abi.encode(i))))), i);
  }
}`;
