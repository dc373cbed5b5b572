import { parseEther } from 'viem';
import { SANDBOX_WALLET } from '../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../chain/sandbox-contracts.ts';
import { PINS } from '../build/pins.ts';
import { call, type Origin, packaged, place, type Recipe } from '../build/steps.ts';
import { DEPLOYER, localAddress } from './accounts.ts';
import { LP_TOKEN } from './curve.ts';
import { asWallet } from './tokens.ts';

const GAUGE = SANDBOX_CONTRACTS.gauge.address;
const CRV = '0xD533a949740bb3306d119CC777fa900bA034cd52';
const ESCROW = '0x5f3b5DfEb7B28CDbD7FAba78963EE202a494e2A2';
const CONTROLLER = '0x2F50D538606Fa9EDD2B11E2446BEb18C9D5846bB';
const MINTER = '0xd061D61a4d941c39E5453435B6345Dc261C2fcE0';
const STAKED_BY_OTHERS = parseEther('9000000');
const STAKED_BY_WALLET = parseEther('1500');

const dao = (name: string): Origin => packaged(PINS.setProtocol, `external/abi/curve/${name}.json`);
/** Balancer's fork of Curve's escrow. */
const escrow = packaged(PINS.balancer, 'dist/tasks/20220325-gauge-controller/artifact/VotingEscrow.json');

/** A gauge's weight counts from the next week, so this comes before the recipe that waits a month. */
export const crv: Recipe = {
  title: 'CRV and its gauge controller',
  steps: [
    place(CRV, dao('CRVToken'), ['Curve DAO Token', 'CRV', 18n]),
    place(ESCROW, escrow, [CRV, 'Vote-escrowed CRV', 'veCRV', DEPLOYER]),
    place(CONTROLLER, dao('GaugeController'), [CRV, ESCROW]),
    place(MINTER, dao('Minter'), [CRV, CONTROLLER]),
    call(CRV, 'set_minter', [MINTER]),
    // Emissions start a day after the token.
    { kind: 'wait', seconds: 86_401 },
    call(CRV, 'update_mining_parameters'),
    place(GAUGE, dao('LiquidityGauge'), [LP_TOKEN, MINTER]),
    call(CONTROLLER, 'add_type', ['Liquidity', parseEther('1')]),
    call(CONTROLLER, 'add_gauge', [GAUGE, 0n, parseEther('1')]),
    // Stands for every other gauge, which leaves this one a plausible share of the emissions.
    call(CONTROLLER, 'add_gauge', [localAddress('other gauges'), 0n, parseEther('249')]),
  ],
};

export const gauge: Recipe = {
  title: 'Curve’s gauge',
  steps: [
    call(LP_TOKEN, 'approve', [GAUGE, STAKED_BY_OTHERS + STAKED_BY_WALLET]),
    call(GAUGE, 'deposit', [STAKED_BY_OTHERS]),
    ...asWallet(GAUGE, 'set_approve_deposit', [DEPLOYER, true]),
    call(GAUGE, 'deposit', [STAKED_BY_WALLET, SANDBOX_WALLET]),
    call(LP_TOKEN, 'transfer', [SANDBOX_WALLET, parseEther('500')]),
  ],
};
