import { type Abi, parseAbi } from 'viem';
import { explainRevert } from '../chain/revert.ts';
import type { SimulatedResult } from '../evm/simulation.ts';
import type { Step } from './plan.ts';

/** Errors that come from inner contracts, so the ABI of the one called does not have them. */
const COMMON_ERRORS: Abi = parseAbi([
  'error ERC20InsufficientAllowance(address spender, uint256 allowance, uint256 needed)',
  'error ERC20InsufficientBalance(address sender, uint256 balance, uint256 needed)',
  'error ERC20InvalidReceiver(address receiver)',
  'error ERC20InvalidSpender(address spender)',
  'error ERC721InsufficientApproval(address operator, uint256 tokenId)',
  'error ERC721NonexistentToken(uint256 tokenId)',
  'error ERC4626ExceededMaxDeposit(address receiver, uint256 assets, uint256 max)',
  'error ERC4626ExceededMaxWithdraw(address owner, uint256 assets, uint256 max)',
  'error ERC4626ExceededMaxRedeem(address owner, uint256 shares, uint256 max)',
  'error SafeERC20FailedOperation(address token)',
  'error OwnableUnauthorizedAccount(address account)',
  'error AccessControlUnauthorizedAccount(address account, bytes32 neededRole)',
  'error EnforcedPause()',
  'error TransferFailed()',
  'error TransferFromFailed()',
  'error InsufficientAllowance()',
  'error InsufficientBalance()',
]);

/** Aave before 3.4 reverts with these numbers, from its Errors library. */
const AAVE_CODES: Record<string, string> = {
  26: 'the amount must be more than zero',
  27: 'the reserve is not active',
  28: 'the reserve is frozen',
  29: 'the reserve is paused',
  30: 'this asset cannot be borrowed',
  32: 'that is more than is supplied',
  33: 'that rate mode is not offered',
  34: 'there is no collateral',
  35: 'the health factor would fall below 1',
  36: 'the collateral does not cover this borrow',
  39: 'there is no such debt to repay',
  43: 'nothing of this asset is supplied',
  50: 'the borrow cap would be passed',
  51: 'the supply cap would be passed',
};
const AAVE_FUNCTIONS = /^(supply|withdraw|borrow|repay|setUserUseReserveAsCollateral)\(address,/;

const TERSE_REASONS: Record<string, string> = {
  STF: 'the token could not be taken from the account: check its balance and allowance',
  'TransferHelper: TRANSFER_FROM_FAILED':
    'the token could not be taken from the account: check its balance and allowance',
  'Too little received': 'the price has moved past the slippage limit',
  'UniswapV2Router: INSUFFICIENT_OUTPUT_AMOUNT':
    'the price has moved past the slippage limit, or a token takes a fee on transfer that is larger than it',
  'Transaction too old': 'the deadline has passed',
  'UniswapV2Router: EXPIRED': 'the deadline has passed',
};

/** Why a step failed, if it did. Some contracts fail without reverting. */
export function failureOf(
  step: Step,
  result: Pick<SimulatedResult, 'ok' | 'data' | 'halt'>,
  errors: Abi,
): string | undefined {
  if (!result.ok) {
    if (result.halt && result.data === '0x') return result.halt;
    const reason = explainRevert(result.data, [...errors, ...COMMON_ERRORS]);
    const words = AAVE_FUNCTIONS.test(step.signature) ? { ...TERSE_REASONS, ...AAVE_CODES } : TERSE_REASONS;
    return Object.hasOwn(words, reason) ? `${words[reason]} ("${reason}")` : reason;
  }
  // No return value is success: USDT returns none.
  if (result.data.length !== 66) return undefined;
  const returned = BigInt(result.data);
  if (step.failsBy === 'false' && returned === 0n) return 'the token returned false';
  return step.failsBy === 'error_code' && returned !== 0n ? `the market returned error code ${returned}` : undefined;
}
