import { type Abi, parseAbi } from 'viem';
import { describe, expect, it } from 'vitest';
import { ACCOUNT, type FormParam, type ViewSchema } from '../../schema/schema.ts';
import { generateSchema } from '../generate/generate.ts';
import { addMeanings } from './meanings.ts';

const ERC20 = ['transfer(address to, uint256 value)', 'decimals() view returns (uint8)'];
const getter = (name: string): string => `${name}() view returns (address)`;

function abiOf(functions: readonly string[]): Abi {
  return parseAbi(functions.map((text) => `function ${text}`));
}

/** A schema that no template or earlier rule has touched. */
function bare(abi: Abi): ViewSchema {
  const { schema } = generateSchema({ abi });
  const clear = ({ name, abi_type, widget, label, components }: FormParam): FormParam => ({
    ...{ name, abi_type, widget, label, components: components?.map(clear) },
    meaning: { format: abi_type.startsWith('address') ? 'addressName' : 'raw', evidence: 'type' },
  });
  for (const form of [...schema.action_forms, ...schema.query_forms]) form.params = form.params.map(clear);
  return schema;
}

/** The first function's parameters, tuples' members included. */
function leavesOf(...functions: string[]): FormParam[] {
  const abi = abiOf(functions);
  const { action_forms, query_forms } = addMeanings(bare(abi), abi);
  const form = [...action_forms, ...query_forms].find(({ fn_name }) => functions[0]!.startsWith(`${fn_name}(`))!;
  const flat = (param: FormParam): FormParam[] => param.components?.flatMap(flat) ?? [param];
  return form.params.flatMap(flat);
}

/** For each integer: its token, `?` for an amount in no known token, or else its format. */
function unitsOf(...functions: string[]): string {
  return leavesOf(...functions)
    .filter((param) => param.abi_type.includes('int'))
    .map(({ meaning }) => meaning.tokenPath ?? meaning.tokenGetter ?? meaning.format.replace('tokenAmount', '?'))
    .join(' ');
}

describe('the token of an amount', () => {
  it.each([
    ['supply(address asset, uint256 amount)', 'asset'],
    ['trade(address sellToken, address buyToken, uint256 buyAmount, uint256 sellAmount)', 'buyToken sellToken'],
    ['swap((address srcToken, address dstToken, uint256 amount, uint256 minReturn) d)', 'd.srcToken d.dstToken'],
    ['fill(address makerAsset, address takerAsset, uint256 takingAmount)', 'takerAsset'],
    ['add(address tokenA, address tokenB, uint256 amountBDesired, uint256 amountAMin)', 'tokenB tokenA'],
    ['addLiquidityETH(address token, uint256 amountTokenMin, uint256 amountETHMin)', 'token amount'],
    ['swap(uint256 amountOut, uint256 amountInMax, address[] path)', 'path.[-1] path.[0]'],
    ['exactInput(bytes path, uint256 amountIn, uint256 minOut)', 'path.[0:20] path.[-20:]'],
    ['exactOutput(bytes path, uint256 amountOut, uint256 maxIn)', 'path.[0:20] path.[-20:]'],
    ['swap(uint256 amountIn, uint256 minOut, (address from, address to)[] routes)', 'routes.[0].from routes.[-1].to'],
    ['sell(uint256 srcToken, uint256 amount)', 'raw srcToken.[-20:]'],
    ['pay(address[] tokens, uint256[] amounts)', 'tokens.[]'],
    ['pay((address token, uint256 amount)[] items)', 'items.[].token'],
    ['borrow((address loanToken, address collateralToken) m, uint256 assets, uint256 shares)', 'm.loanToken ?'],
    ['supplyCollateral((address loanToken, address collateralToken) m, uint256 assets)', 'm.collateralToken'],
    ['deposit(address token, uint256 amount, uint256 minOut)', 'token ?'],
    ['withdraw(address token, uint256 amount, uint256 minOut)', '? token'],
    ['list(uint256 tokenId, address currency, uint256 price)', 'nftName currency'],
  ])('%s', (text, units) => expect(unitsOf(text)).toBe(units));

  it.each([
    ['withdraw(address token, uint256 shares)', '?'],
    ['remove(address tokenA, address tokenB, uint256 liquidity)', '?'],
    ['redeem(address token, uint256 amount)', '?'],
    ['buy(address token, uint256 amountIn)', '?'],
    ['borrowAllowed(address cToken, uint256 borrowAmount)', '?'],
    ['setSupplyCap(address asset, uint256 supplyCap)', '?'],
    ['swap(uint8 kind, address assetIn, address assetOut, uint256 amount)', 'raw ?'],
    ['send(address inputToken, address outputToken, uint256 outputAmount, uint256 destinationChainId)', '? raw'],
    ['deposit(address l1Token, address l2Token, uint256 amount)', '?'],
    ['deposit(address token, uint256 id, uint256 amount)', 'raw ?'],
    ['borrow(address collateralToken, uint256 principal)', '?'],
    ['pay(address[] tokens, uint256 amount)', '?'],
    ['wrap(uint256 stETHAmount)', '?'],
    ['borrow(address collateral, uint256 amount)', '?'],
    ['repay(address collateralToken, uint256 amount)', '?'],
    ['liquidate(address collateralAsset, address user, uint256 amount)', '?'],
    ['depositERC1155(address token, uint256 amount)', '?'],
    ['depositNFT(address token, uint256 value)', '?'],
    ['createOrder(address sellToken, address buyToken, uint256 amount, bool isBuy)', '?'],
    ['zapOut(address pool, uint256 amountIn, address token, uint256 minAmountOut)', '? token'],
    ['deposit(address token, uint256 amountWad)', '?'],
  ])('is not guessed in %s', (text, units) => expect(unitsOf(text)).toBe(units));

  it.each([
    [['stake(uint256 amount)', getter('stakingToken'), getter('rewardsToken')], 'stakingToken()'],
    [['withdraw(uint256 amount)', getter('stakingToken')], 'stakingToken()'],
    [['notify(uint256 reward)', getter('stakingToken'), getter('rewardsToken')], 'rewardsToken()'],
    [['swap(uint256 amount1Out)', getter('token0'), getter('token1')], 'token1()'],
    [['burn(uint256 amount)', ...ERC20], '@.to'],
    [['leave(uint256 shares)', getter('token'), ...ERC20], '@.to'],
    [['withdraw(uint256 amount)', getter('token'), ...ERC20], '?'],
    [['deposit(uint256 pid, uint256 amount)', getter('token')], 'raw ?'],
    [['deposit(uint256 amount)', getter('token'), getter('lpToken')], '?'],
    [['deposit(uint256 amount)', getter('token'), getter('usdc')], '?'],
    [['deposit(uint256 amount)', getter('baseToken'), getter('quoteToken')], '?'],
    [['stake(uint256 amount)', getter('token'), getter('lp')], '?'],
    [['stake(uint256 amount)', getter('token'), getter('rewardToken')], 'token()'],
    [['borrow(uint256 amount)', getter('token'), getter('debtToken')], '?'],
    [['borrow(uint256 amount)', getter('asset'), getter('collateral')], 'asset()'],
    [['repay(uint256 amount)', getter('stakingToken'), getter('stablecoin')], '?'],
    [['transfer(address to, uint256 amount)', getter('token')], '?'],
    [['deposit(uint256 amountInWei)', getter('token')], '?'],
    [['deposit(uint256 amountInWei) payable', getter('token')], 'amount'],
    [['transferShares(address to, uint256 shares)', ...ERC20], '?'],
  ])("comes from the contract's other functions: %j", (functions, units) => expect(unitsOf(...functions)).toBe(units));
});

describe('other numbers', () => {
  it.each([
    ['f(uint256 expiresAt, uint48 validUntil, uint256 unlock_time)', 'date date date'],
    ['f(uint256 lockDuration, uint256 votingPeriodSeconds)', 'duration duration'],
    ['f(uint256 votingPeriod, uint256 delayBlocks, uint256 deadlineBlock, uint256 lockTime)', 'raw raw raw raw'],
    ['f(uint256 tokenIndex, uint256 gasAmount, uint160 sqrtPriceLimitX96, uint24 fee)', 'raw raw raw raw'],
    ['setPrice(address asset, uint256 price)', 'raw'],
    ['execute(address target, uint256 value, bytes data)', 'amount'],
    ['execute(address to, uint256 value, bytes data, uint8 operation, address gasToken)', 'amount raw'],
    ['f(uint8 duration, uint16 lockDuration, uint16 windowSeconds, uint256 stopTime)', 'raw raw duration date'],
    ['setRewardsDuration(uint256 value)', 'duration'],
  ])('%s', (text, units) => expect(unitsOf(text)).toBe(units));

  it('gives a ratio a scale only when its name does', () => {
    expect(leavesOf('f(uint16 feeBps, uint256 feePercent)').map((param) => param.meaning)).toEqual([
      { format: 'unit', decimals: 2, base: '%', evidence: 'name' },
      { format: 'unit', evidence: 'name' },
    ]);
  });
});

describe('defaults and roles', () => {
  it.each(['swapExactTokensForTokens', 'swapExactTokensForTokensSupportingFeeOnTransferTokens'])(
    'fills in %s',
    (name) => {
      const params = leavesOf(
        `${name}(uint256 amountIn, uint256 amountOutMin, address[] path, address to, uint256 deadline)`,
      );
      expect(params.map((param) => param.role ?? param.default)).toEqual([
        'spend',
        'minimum',
        undefined,
        ACCOUNT,
        '20 min',
      ]);
      expect(params[2]!.meaning.isToken).toBe(true);
    },
  );

  it('marks a cap on what is paid', () => {
    expect(leavesOf('swap(uint256 amountOut, uint256 amountInMax)')[1]!.role).toBe('maximum');
  });

  it.each([
    'transfer(address recipient, uint256 amount)',
    'approve(address spender, uint256 amount)',
    'transferOwnership(address owner)',
    'mint(address to, uint256 amount)',
    'depositFor(address beneficiary, uint256 amount)',
    'deposit(address recipient, uint256 amount, uint256 dstChainId)',
    'permit(address owner, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s)',
    'flashSwap(address receiver, uint256 amount, bytes data)',
    'repay(address collateralToken, uint256 amount)',
    'setMinDeposit(address token, uint256 minAmount)',
    'withdraw(address token, uint256 amount)',
    'deposit(address from, address token, uint256 amount)',
  ])('assumes nothing in %s', (text) => {
    expect(leavesOf(text).flatMap((param) => param.default ?? param.role ?? [])).toEqual([]);
  });
});

describe('addMeanings', () => {
  it('leaves its input, and what a template settled, as they were', () => {
    const abi = abiOf(['deposit(address token, uint256 amount, address receiver)']);
    const schema = bare(abi);
    const [, amount, receiver] = schema.action_forms[0]!.params;
    amount!.meaning = { format: 'amount', evidence: 'template' };
    receiver!.default = '0x01';
    const before = structuredClone(schema);
    const { params } = addMeanings(schema, abi).action_forms[0]!;
    expect(schema).toEqual(before);
    expect(params.slice(1)).toEqual([amount, receiver]);
    expect(params[0]!.meaning).toEqual({ format: 'addressName', isToken: true, evidence: 'name' });
  });

  it('reads queries too', () => {
    const params = leavesOf('quote(address user, address token, uint256 amount) view returns (uint256)');
    expect(params).toMatchObject([{ default: ACCOUNT }, {}, { meaning: { tokenPath: 'token' } }]);
  });
});
