import type { Address } from 'viem';
import { SANDBOX_CHAIN_ID } from './sandbox.ts';

/** Sources: Uniswap's are from @uniswap/sdk-core 7.22.0 and its deployment pages, Aave's from @aave-dao/aave-address-book 4.68.1. */
export interface AddressBook {
  uniswapV2Factory?: Address;
  uniswapV2Router?: Address;
  uniswapV3Factory?: Address;
  /** The first router, whose swaps take a deadline. It was not deployed on later chains. */
  uniswapV3Router?: Address;
  uniswapV3Router02?: Address;
  uniswapV3Quoter?: Address;
  aavePool?: Address;
  aaveProvider?: Address;
  aaveOracle?: Address;
  /** The native currency as an ERC-20. */
  wrappedNative?: Address;
}

const ethereum: AddressBook = {
  uniswapV2Factory: '0x5C69bEe701ef814a2B6a3EDD4B1652CB9cc5aA6f',
  uniswapV2Router: '0x7a250d5630B4cF539739dF2C5dAcb4c659F2488D',
  uniswapV3Factory: '0x1F98431c8aD98523631AE4a59f267346ea31F984',
  uniswapV3Router: '0xE592427A0AEce92De3Edee1F18E0157C05861564',
  uniswapV3Router02: '0x68b3465833fb72A70ecDF485E0e4C7bD8665Fc45',
  uniswapV3Quoter: '0x61fFE014bA17989E743c5F6cB21bF9697530B21e',
  aavePool: '0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2',
  aaveProvider: '0x2f39d218133AFaB8F2B819B1066c7E434Ad94E9e',
  aaveOracle: '0x54586bE62E3c3580375aE3723C145253060Ca0C2',
  wrappedNative: '0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2',
};

const BOOKS: Record<number, AddressBook> = {
  1: ethereum,
  [SANDBOX_CHAIN_ID]: ethereum,
  8453: {
    uniswapV2Factory: '0x8909Dc15e40173Ff4699343b6eB8132c65e18eC6',
    uniswapV2Router: '0x4752ba5DBc23f44D87826276BF6Fd6b1C372aD24',
    uniswapV3Factory: '0x33128a8fC17869897dcE68Ed026d694621f6FDfD',
    uniswapV3Router02: '0x2626664c2603336E57B271c5C0b26F421741e481',
    uniswapV3Quoter: '0x3d4e44Eb1374240CE5F1B871ab261CD16335B76a',
    aavePool: '0xA238Dd80C259a72e81d7e4664a9801593F98d1c5',
    aaveProvider: '0xe20fCBdBfFC4Dd138cE8b2E6FBb6CB49777ad64D',
    aaveOracle: '0x2Cc0Fc26eD4563A5ce5e8bdcfe1A2878676Ae156',
    wrappedNative: '0x4200000000000000000000000000000000000006',
  },
  42161: {
    uniswapV2Factory: '0xf1D7CC64Fb4452F05c498126312eBE29f30Fbcf9',
    uniswapV2Router: '0x4752ba5DBc23f44D87826276BF6Fd6b1C372aD24',
    uniswapV3Factory: ethereum.uniswapV3Factory,
    uniswapV3Router: ethereum.uniswapV3Router,
    uniswapV3Router02: ethereum.uniswapV3Router02,
    uniswapV3Quoter: ethereum.uniswapV3Quoter,
    aavePool: '0x794a61358D6845594F94dc1DB02A252b5b4814aD',
    aaveProvider: '0xa97684ead0e402dC232d5A977953DF7ECBaB3CDb',
    aaveOracle: '0xb56c2F0B653B2e0b10C9b928C8580Ac5Df02C7C7',
    wrappedNative: '0x82aF49447D8a07e3bd95BD0d56f35241523fBab1',
  },
  42220: {
    uniswapV2Factory: '0x79a530c8e2fA8748B7B40dd3629C0520c2cCf03f',
    uniswapV3Factory: '0xAfE208a311B21f13EF87E33A90049fC17A7acDEc',
    uniswapV3Router02: '0x5615CDAb10dc425a742d643d949a7F474C01abc4',
    uniswapV3Quoter: '0x82825d0554fA07f7FC52Ab63c961F330fdEFa8E8',
    aavePool: '0x3E59A31363E2ad014dcbc521c4a0d5757d9f3402',
    aaveProvider: '0x9F7Cf9417D5251C59fE94fB9147feEe1aAd9Cea5',
    aaveOracle: '0x1e693D088ceFD1E95ba4c4a5F7EeA41a1Ec37e8b',
    wrappedNative: '0x471EcE3750Da237f93B8E339c536989b8978a438',
  },
  // Test money has no dollar value, so there is no oracle here.
  11155111: {
    uniswapV2Factory: '0xF62c03E08ada871A0bEb309762E260a7a6a880E6',
    uniswapV2Router: '0xeE567Fe1712Faf6149d80dA1E6934E354124CfE3',
    uniswapV3Factory: '0x0227628f3F023bb0B980b67D528571c95c6DaC1c',
    uniswapV3Router02: '0x3bFA4769FB09eefC5a80d6E87c3B9C650f7Ae48E',
    uniswapV3Quoter: '0xEd1f6473345F45b75F8179591dd5bA1888cf2FB3',
    aavePool: '0x6Ae43d3271ff6888e7Fc43Fd7321a503ff738951',
    aaveProvider: '0x012bAC54348C0E635dCAc9D5FB99f06F24136C9A',
    wrappedNative: '0xfFf9976782d46CC05630D1f6eBAb18b2324d6B14',
  },
};

export function addressBook(chainId: number): AddressBook {
  return BOOKS[chainId] ?? {};
}
