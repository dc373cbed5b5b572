import { SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { PINS } from '../build/pins.ts';
import { call, packaged, place, type Recipe } from '../build/steps.ts';
import { DEPLOYER } from './accounts.ts';
import { approveAll, DAI, give, units } from './tokens.ts';

const VAULT = SANDBOX_CONTRACTS.yearnVault.address;

export const yearn: Recipe = {
  title: 'Yearn V2',
  steps: [
    place(VAULT, packaged(PINS.setProtocol, 'external/abi/yearn/Vault.json')),
    call(VAULT, 'initialize', [DAI.address, DEPLOYER, DEPLOYER, '', '']),
    call(VAULT, 'setDepositLimit', [units(DAI, 50_000_000)]),
    ...approveAll([DAI], VAULT),
    call(VAULT, 'deposit', [units(DAI, 6_000_000)]),
    // It has no strategy, so this is all its yield.
    give(DAI, VAULT, 480_000),
    call(VAULT, 'deposit', [units(DAI, 2_000), SANDBOX_WALLET]),
  ],
};
