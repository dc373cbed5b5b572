import { type Address, maxUint256, parseEther, parseUnits } from 'viem';
import { SANDBOX_CHAIN_ID, SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { PINS } from '../build/pins.ts';
import { call, hardhat, type Origin, packaged, place, type Recipe, type Step, solidity } from '../build/steps.ts';
import { DEPLOYER, localAddress } from './accounts.ts';

export interface Token {
  address: Address;
  symbol: string;
  decimals: number;
  /** Whole dollars at the start. */
  price: bigint;
}

export const WETH: Token = { address: SANDBOX_CONTRACTS.weth.address, symbol: 'WETH', decimals: 18, price: 3000n };
export const USDC: Token = { address: SANDBOX_CONTRACTS.usdc.address, symbol: 'USDC', decimals: 6, price: 1n };
export const DAI: Token = { address: SANDBOX_CONTRACTS.dai.address, symbol: 'DAI', decimals: 18, price: 1n };
export const USDT: Token = { address: SANDBOX_CONTRACTS.usdt.address, symbol: 'USDT', decimals: 6, price: 1n };

/** Whole tokens in base units. */
export function units(token: Token, amount: number): bigint {
  return parseUnits(String(amount), token.decimals);
}

/** The amount of a token that starts out worth this many dollars. */
export function worth(token: Token, dollars: number): bigint {
  return units(token, dollars) / token.price;
}

export function give(token: Token, to: Address, amount: number): Step {
  return call(token.address, 'transfer', [to, units(token, amount)]);
}

export function approveAll(tokens: Token[], spender: Address, from: Address = DEPLOYER): Step[] {
  return tokens.map(({ address }) => call(address, 'approve', [spender, maxUint256], { from }));
}

const fundWallet: Step = { kind: 'setBalance', address: SANDBOX_WALLET, value: parseEther('100') };

/** A call that only the wallet can make. Its ether and nonce are put back, so it still starts unused. */
export function asWallet(to: Address, functionName: string, args: unknown[]): Step[] {
  return [
    call(to, functionName, args, { from: SANDBOX_WALLET }),
    fundWallet,
    { kind: 'setNonce', address: SANDBOX_WALLET, nonce: 0 },
  ];
}

const STABLECOIN_SUPPLY = 2_000_000_000;
const WETH_SUPPLY = 500_000;
const USDC_IMPLEMENTATION = '0x43506849D7C04F9138D1A2050bbF3A0c054402dd';

const circle = (source: string): Origin => hardhat(PINS.stargate, `src/usdc/impl/${source}`);

/** Maker's package has Dai's code only inside the factory that its test chain deployed. */
const dai: Origin = {
  kind: 'package',
  name: 'Dai',
  pin: PINS.maker,
  path: 'out/mcd/Dai.abi',
  embedded: {
    snapshot: 'snapshots/default.tgz',
    transaction: '0xead731114e21ba7ff785a5704511f011c6dc7dc6abf1bc62e2a385aa66fa3f25',
    start: 0x237,
    length: 0x20d3,
  },
};

const tether = solidity(
  'TetherStandIn',
  `
/// Has the two quirks of Tether's token: its writes return nothing, and an allowance must be cleared to be changed.
contract TetherStandIn {
    string public constant name = "Tether USD";
    string public constant symbol = "USDT";
    uint8 public constant decimals = 6;
    uint256 public totalSupply;
    mapping(address owner => uint256) public balanceOf;
    mapping(address owner => mapping(address spender => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    constructor(uint256 supply) {
        totalSupply = supply;
        balanceOf[msg.sender] = supply;
    }

    function approve(address _spender, uint256 _value) external {
        require(_value == 0 || allowance[msg.sender][_spender] == 0);
        allowance[msg.sender][_spender] = _value;
        emit Approval(msg.sender, _spender, _value);
    }

    function transfer(address _to, uint256 _value) external {
        move(msg.sender, _to, _value);
    }

    function transferFrom(address _from, address _to, uint256 _value) external {
        uint256 allowed = allowance[_from][msg.sender];
        require(allowed >= _value);
        if (allowed != type(uint256).max) allowance[_from][msg.sender] = allowed - _value;
        move(_from, _to, _value);
    }

    function move(address from, address to, uint256 value) private {
        require(balanceOf[from] >= value);
        balanceOf[from] -= value;
        balanceOf[to] += value;
        emit Transfer(from, to, value);
    }
}`,
);

export const tokens: Recipe = {
  title: 'WETH, USDC, DAI and USDT',
  steps: [
    { kind: 'setBalance', address: DEPLOYER, value: units(WETH, WETH_SUPPLY + 1_000) },
    place(WETH.address, packaged(PINS.weth, 'build/contracts/WETH9.json')),
    call(WETH.address, 'deposit', [], { value: units(WETH, WETH_SUPPLY) }),

    place(localAddress('SignatureChecker'), circle('util/SignatureChecker')),
    place(USDC_IMPLEMENTATION, circle('v2/FiatTokenV2_2')),
    // Whoever constructs the proxy is its admin, and an admin cannot call the token.
    place(USDC.address, circle('v1/FiatTokenProxy'), [USDC_IMPLEMENTATION], {
      from: localAddress('USDC admin'),
      implementation: USDC_IMPLEMENTATION,
    }),
    call(USDC.address, 'initialize', ['USD Coin', 'USDC', 'USD', 6, DEPLOYER, DEPLOYER, DEPLOYER, DEPLOYER]),
    call(USDC.address, 'initializeV2', ['USD Coin']),
    call(USDC.address, 'initializeV2_1', [DEPLOYER]),
    call(USDC.address, 'initializeV2_2', [[], 'USDC']),
    call(USDC.address, 'configureMinter', [DEPLOYER, maxUint256]),
    call(USDC.address, 'mint', [DEPLOYER, units(USDC, STABLECOIN_SUPPLY)]),

    place(DAI.address, dai, [BigInt(SANDBOX_CHAIN_ID)]),
    call(DAI.address, 'mint', [DEPLOYER, units(DAI, STABLECOIN_SUPPLY)]),

    place(USDT.address, tether, [units(USDT, STABLECOIN_SUPPLY)]),

    fundWallet,
    give(WETH, SANDBOX_WALLET, 10),
    give(USDC, SANDBOX_WALLET, 50_000),
    give(DAI, SANDBOX_WALLET, 20_000),
    give(USDT, SANDBOX_WALLET, 20_000),
  ],
};
