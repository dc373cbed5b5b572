import { encodeAbiParameters, padHex, parseAbiParameters, parseEther, zeroAddress } from 'viem';
import { SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { PINS } from '../build/pins.ts';
import { call, type Origin, packaged, place, type Recipe } from '../build/steps.ts';
import { DEPLOYER } from './accounts.ts';
import { approveAll, USDC, WETH, worth } from './tokens.ts';

const POOL = SANDBOX_CONTRACTS.balancerPool.address;
const AUTHORIZER = '0xA331D84eC860Bf466b4CdCcFb4aC09a1B43F3aE6';
const VAULT = '0xBA12222222228d8Ba445958a75a0704d566BF2C8';
const FEE_PROVIDER = '0x97207B095e4D5C9a6e4cfbfcd2C3358E03B90c4A';
/** The pool's address, the code for a pool of two tokens, and the count of earlier pools. */
const POOL_ID = padHex(`${POOL}0002`, { dir: 'right' });
const FIRST_JOIN = 0n;
const HALF = parseEther('0.5');

const tokens = [USDC.address, WETH.address];
const amounts = [worth(USDC, 3_000_000), worth(WETH, 3_000_000)];
const nobody = [zeroAddress, zeroAddress];

const task = (id: string, name: string): Origin => packaged(PINS.balancer, `dist/tasks/${id}/artifact/${name}.json`);

export const balancer: Recipe = {
  title: 'Balancer V2',
  steps: [
    place(AUTHORIZER, task('20210418-authorizer', 'Authorizer'), [DEPLOYER]),
    place(VAULT, task('20210418-vault', 'Vault'), [AUTHORIZER, WETH.address, 0n, 0n]),
    place(FEE_PROVIDER, task('20220725-protocol-fee-percentages-provider', 'ProtocolFeePercentagesProvider'), [
      VAULT,
      HALF,
      HALF,
    ]),
    place(POOL, task('20230206-weighted-pool-v3', 'WeightedPool'), [
      {
        name: 'Balancer 50 USDC 50 WETH',
        symbol: 'B-50USDC-50WETH',
        tokens,
        normalizedWeights: [HALF, HALF],
        rateProviders: nobody,
        assetManagers: nobody,
        swapFeePercentage: parseEther('0.003'),
      },
      VAULT,
      FEE_PROVIDER,
      0n,
      0n,
      DEPLOYER,
      '3',
    ]),
    ...approveAll([USDC, WETH], VAULT),
    call(VAULT, 'joinPool', [
      POOL_ID,
      DEPLOYER,
      DEPLOYER,
      {
        assets: tokens,
        maxAmountsIn: amounts,
        userData: encodeAbiParameters(parseAbiParameters('uint256, uint256[]'), [FIRST_JOIN, amounts]),
        fromInternalBalance: false,
      },
    ]),
    call(POOL, 'transfer', [SANDBOX_WALLET, parseEther('40')]),
  ],
};
