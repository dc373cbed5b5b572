import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { PINS } from '../build/pins.ts';
import { call, packaged, place, type Recipe, solidity } from '../build/steps.ts';
import { approveAll, DAI, type Token, USDC, USDT, units } from './tokens.ts';

const POOL = SANDBOX_CONTRACTS.curvePool.address;
export const LP_TOKEN = '0xC25a3A3b969415c80451098fa907EC722572917F';
const SUSD: Token = { address: '0x57Ab1ec28D129707052df4dF418D58a2D46d5f51', symbol: 'sUSD', decimals: 18, price: 1n };
const AMPLIFICATION = 256n;
/** 0.04%, where 10^10 is the whole. */
const FEE = 4_000_000n;

/** The pool's code fixes each place's decimals, and expects no return value from the third. */
export const CURVE_COINS = [DAI, USDC, USDT, SUSD];
const addresses = CURVE_COINS.map(({ address }) => address);

const susd = solidity(
  'SynthStandIn',
  `
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

contract SynthStandIn is ERC20("Synth sUSD", "sUSD") {
    constructor(uint256 supply) {
        _mint(msg.sender, supply);
    }
}`,
);

export const curve: Recipe = {
  title: 'Curve',
  steps: [
    place(SUSD.address, susd, [units(SUSD, 100_000_000)]),
    place(LP_TOKEN, packaged(PINS.setProtocol, 'external/abi/curve/CurvePoolERC20.json'), [
      'Curve.fi DAI/USDC/USDT/sUSD',
      'crvPlain3andSUSD',
      18n,
      0n,
    ]),
    place(POOL, packaged(PINS.setProtocol, 'external/abi/curve/Stableswap.json'), [
      addresses,
      addresses,
      LP_TOKEN,
      AMPLIFICATION,
      FEE,
    ]),
    call(LP_TOKEN, 'set_minter', [POOL]),
    ...approveAll(CURVE_COINS, POOL),
    call(POOL, 'add_liquidity', [
      [units(DAI, 3_100_000), units(USDC, 2_900_000), units(USDT, 3_000_000), units(SUSD, 3_400_000)],
      0n,
    ]),
  ],
};
