import { type Address, getContractAddress, zeroAddress } from 'viem';
import { SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { PINS } from '../build/pins.ts';
import { adopt, call, hardhat, type Origin, place, type Recipe, type Step } from '../build/steps.ts';
import { DEPLOYER, localAddress } from './accounts.ts';
import { FEED_UNIT, FEEDS } from './feeds.ts';
import { approveAll, DAI, give, type Token, USDC, USDT, units, WETH } from './tokens.ts';

/** Ratios and rates are in basis points, and amounts in whole tokens. */
interface Reserve {
  token: Token;
  /** The configurator's nonce when it created this reserve's tokens on mainnet, which decides their addresses. */
  nonce: number;
  ltv: number;
  liquidationThreshold: number;
  reserveFactor: number;
  /** The borrow rate at 90% utilisation. */
  optimalRate: number;
  supplied: number;
  borrowed: number;
}

// biome-ignore format: a table
const RESERVES: Reserve[] = [
  { token: WETH, nonce: 1, ltv: 8050, liquidationThreshold: 8300, reserveFactor: 1500, optimalRate: 450, supplied: 40_000, borrowed: 18_000 },
  { token: USDC, nonce: 10, ltv: 7500, liquidationThreshold: 7800, reserveFactor: 1000, optimalRate: 650, supplied: 45_000_000, borrowed: 36_900_000 },
  { token: DAI, nonce: 13, ltv: 6300, liquidationThreshold: 7700, reserveFactor: 2500, optimalRate: 600, supplied: 15_000_000, borrowed: 10_200_000 },
  { token: USDT, nonce: 25, ltv: 7500, liquidationThreshold: 7800, reserveFactor: 1000, optimalRate: 625, supplied: 30_000_000, borrowed: 22_800_000 },
];

const POOL = SANDBOX_CONTRACTS.aavePool.address;
const PROVIDER = '0x2f39d218133AFaB8F2B819B1066c7E434Ad94E9e';
const CONFIGURATOR = '0x64b761D848206f447Fe2dd461b0c635Ec39EbB27';
const ACL_MANAGER = '0xc2aaCf6553D20d1e9d78E365AAba8032af9c85b0';
const ORACLE = '0x54586bE62E3c3580375aE3723C145253060Ca0C2';
const DATA_PROVIDER = '0x0a16f2FCC0D44FaE41cc54e079281D84A363bECD';
const TREASURY = '0x464C71f6c2F760DdA6093dCB91C24c39e5d6e18c';

/** FlashLoan links Borrow, so it comes later. */
const LIBRARIES = ['Supply', 'Borrow', 'Liquidation', 'EMode', 'Bridge', 'FlashLoan', 'Pool', 'Configurator'];
/** In the order that the configurator creates them. */
const RESERVE_TOKENS = ['AToken', 'StableDebtToken', 'VariableDebtToken'];
const VARIABLE_RATE = 2n;
const LIQUIDATION_BONUS = 10_500;

// Each borrows what the other supplies.
const ETHER_HOLDER = localAddress('Aave ether holder');
const DOLLAR_HOLDER = localAddress('Aave dollar holder');

const core = (source: string): Origin => hardhat(PINS.aave, `@aave/core-v3/contracts/${source}`);
const codeOf = (name: string): Address => localAddress(`Aave ${name}`);
const ray = (basisPoints: number): bigint => BigInt(basisPoints) * 10n ** 23n;
const proxy = core('protocol/libraries/aave-upgradeability/InitializableImmutableAdminUpgradeabilityProxy');

function list({ token, nonce, ltv, liquidationThreshold, reserveFactor, optimalRate }: Reserve): Step[] {
  const { address, symbol } = token;
  const strategy = codeOf(`${symbol} rates`);
  const variableCurve = [9000, 0, optimalRate, 6000];
  const stableCurve = [50, 6000, 100, 800, 2000];
  return [
    place(strategy, core('protocol/pool/DefaultReserveInterestRateStrategy'), [
      PROVIDER,
      ...[...variableCurve, ...stableCurve].map(ray),
    ]),
    { kind: 'setNonce', address: CONFIGURATOR, nonce },
    call(CONFIGURATOR, 'initReserves', [
      [
        {
          aTokenImpl: codeOf('AToken'),
          stableDebtTokenImpl: codeOf('StableDebtToken'),
          variableDebtTokenImpl: codeOf('VariableDebtToken'),
          underlyingAssetDecimals: token.decimals,
          interestRateStrategyAddress: strategy,
          underlyingAsset: address,
          treasury: TREASURY,
          incentivesController: zeroAddress,
          aTokenName: `Aave Ethereum ${symbol}`,
          aTokenSymbol: `aEth${symbol}`,
          variableDebtTokenName: `Aave Ethereum Variable Debt ${symbol}`,
          variableDebtTokenSymbol: `variableDebtEth${symbol}`,
          stableDebtTokenName: `Aave Ethereum Stable Debt ${symbol}`,
          stableDebtTokenSymbol: `stableDebtEth${symbol}`,
          params: '0x',
        },
      ],
    ]),
    ...RESERVE_TOKENS.map((name, index) =>
      adopt(getContractAddress({ from: CONFIGURATOR, nonce: BigInt(nonce + index) }), proxy, codeOf(name)),
    ),
    call(CONFIGURATOR, 'configureReserveAsCollateral', [address, ltv, liquidationThreshold, LIQUIDATION_BONUS]),
    call(CONFIGURATOR, 'setReserveBorrowing', [address, true]),
    call(CONFIGURATOR, 'setReserveFlashLoaning', [address, true]),
    call(CONFIGURATOR, 'setReserveFactor', [address, reserveFactor]),
  ];
}

function supply({ token, supplied }: Reserve): Step[] {
  const from = token === WETH ? ETHER_HOLDER : DOLLAR_HOLDER;
  return [
    give(token, from, supplied),
    ...approveAll([token], POOL, from),
    call(POOL, 'supply', [token.address, units(token, supplied), from, 0], { from }),
  ];
}

function borrow({ token, borrowed }: Reserve): Step {
  const from = token === WETH ? DOLLAR_HOLDER : ETHER_HOLDER;
  return call(POOL, 'borrow', [token.address, units(token, borrowed), VARIABLE_RATE, 0, from], { from });
}

export const aave: Recipe = {
  title: 'Aave V3',
  steps: [
    place(PROVIDER, core('protocol/configuration/PoolAddressesProvider'), ['Aave Ethereum Market', DEPLOYER]),
    ...LIBRARIES.map((name) => place(codeOf(`${name}Logic`), core(`protocol/libraries/logic/${name}Logic`))),
    call(PROVIDER, 'setACLAdmin', [DEPLOYER]),
    place(ACL_MANAGER, core('protocol/configuration/ACLManager'), [PROVIDER]),
    call(PROVIDER, 'setACLManager', [ACL_MANAGER]),
    call(ACL_MANAGER, 'addPoolAdmin', [DEPLOYER]),

    place(codeOf('Pool'), core('protocol/pool/Pool'), [PROVIDER]),
    call(PROVIDER, 'setPoolImpl', [codeOf('Pool')]),
    adopt(POOL, proxy, codeOf('Pool')),
    place(codeOf('PoolConfigurator'), core('protocol/pool/PoolConfigurator')),
    call(PROVIDER, 'setPoolConfiguratorImpl', [codeOf('PoolConfigurator')]),
    adopt(CONFIGURATOR, proxy, codeOf('PoolConfigurator')),
    call(CONFIGURATOR, 'updateFlashloanPremiumTotal', [5]),

    place(ORACLE, core('misc/AaveOracle'), [
      PROVIDER,
      FEEDS.map(({ token }) => token.address),
      FEEDS.map(({ address }) => address),
      zeroAddress,
      zeroAddress,
      FEED_UNIT,
    ]),
    call(PROVIDER, 'setPriceOracle', [ORACLE]),
    place(DATA_PROVIDER, core('misc/AaveProtocolDataProvider'), [PROVIDER]),
    call(PROVIDER, 'setPoolDataProvider', [DATA_PROVIDER]),
    ...RESERVE_TOKENS.map((name) => place(codeOf(name), core(`protocol/tokenization/${name}`), [POOL])),

    ...RESERVES.flatMap(list),
    ...RESERVES.flatMap(supply),
    ...RESERVES.map(borrow),
    // A month of interest moves the indexes off 1, so that scaled and actual balances differ as they do on mainnet.
    { kind: 'wait', seconds: 30 * 86_400 },
    ...approveAll([WETH, USDC], POOL),
    call(POOL, 'supply', [WETH.address, units(WETH, 2), SANDBOX_WALLET, 0]),
    call(POOL, 'supply', [USDC.address, units(USDC, 5_000), SANDBOX_WALLET, 0]),
  ],
};
