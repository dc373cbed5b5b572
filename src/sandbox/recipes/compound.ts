import { encodeAbiParameters, type Hex, keccak256, numberToHex, parseAbiParameters, parseEther } from 'viem';
import { SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { PINS } from '../build/pins.ts';
import { adopt, call, type Origin, packaged, place, type Recipe, solidity } from '../build/steps.ts';
import { localAddress } from './accounts.ts';
import { approveAll, USDC, units } from './tokens.ts';

const MARKET = SANDBOX_CONTRACTS.cUsdc.address;
const COMPTROLLER = SANDBOX_CONTRACTS.comptroller.address;
const IMPLEMENTATION = localAddress('Compound Comptroller');
const RATE_MODEL = localAddress('Compound rates');
const ORACLE = localAddress('Compound oracle');
/** 0.02 USDC for one cUSDC, scaled by 10^(18 + 6 − 8). */
const EXCHANGE_RATE = 2n * 10n ** 14n;
const SHARES_PER_USDC = 50n * 10n ** 8n;

const code = (file: string): Origin => packaged(PINS.setProtocol, `external/abi/compound/${file}.json`);

const oracle = solidity(
  'CompoundOracleStandIn',
  `
/// Prices the one market's USDC at a dollar, scaled by 10^(36 - 6).
contract CompoundOracleStandIn {
    bool public constant isPriceOracle = true;

    function getUnderlyingPrice(address) external pure returns (uint256) {
        return 1e30;
    }
}`,
);

const entryOfMarket = (mapping: bigint): Hex =>
  keccak256(encodeAbiParameters(parseAbiParameters('address, uint256'), [MARKET, mapping]));

export const compound: Recipe = {
  title: 'Compound V2',
  steps: [
    place(IMPLEMENTATION, code('Comptroller')),
    place(COMPTROLLER, code('Unitroller')),
    call(COMPTROLLER, '_setPendingImplementation', [IMPLEMENTATION]),
    call(IMPLEMENTATION, '_become', [COMPTROLLER, 0n, [], []]),
    adopt(COMPTROLLER, code('Unitroller'), IMPLEMENTATION),
    place(ORACLE, oracle),
    call(COMPTROLLER, '_setPriceOracle', [ORACLE]),
    call(COMPTROLLER, '_setMaxAssets', [20n]),
    call(COMPTROLLER, '_setCloseFactor', [parseEther('0.5')]),
    call(COMPTROLLER, '_setLiquidationIncentive', [parseEther('1.08')]),

    place(RATE_MODEL, code('WhitePaperInterestRateModel'), [0n, parseEther('0.08')]),
    place(MARKET, { ...code('CERc20'), name: 'CErc20' }, [
      USDC.address,
      COMPTROLLER,
      RATE_MODEL,
      EXCHANGE_RATE,
      'Compound USD Coin',
      'cUSDC',
      8n,
    ]),
    call(COMPTROLLER, '_supportMarket', [MARKET]),
    call(COMPTROLLER, '_setCollateralFactor', [MARKET, parseEther('0.8')]),
    call(MARKET, '_setReserveFactor', [parseEther('0.1')]),
    ...approveAll([USDC], MARKET),
    call(MARKET, 'mint', [units(USDC, 20_000_000)]),
    call(MARKET, 'transfer', [SANDBOX_WALLET, 3_000n * SHARES_PER_USDC]),
    call(COMPTROLLER, 'enterMarkets', [[MARKET]]),
    call(MARKET, 'borrow', [units(USDC, 13_000_000)]),

    // Each start counts blocks from zero again, and Compound fails if it was last touched in a later block. These are
    // `accrualBlockNumber`, `compSupplyState` and `compBorrowState`.
    { kind: 'clearSlot', address: MARKET, slot: numberToHex(10, { size: 32 }) },
    { kind: 'clearSlot', address: COMPTROLLER, slot: entryOfMarket(16n) },
    { kind: 'clearSlot', address: COMPTROLLER, slot: entryOfMarket(17n) },
  ],
};
