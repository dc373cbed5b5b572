import type { Interface } from './interface.ts';

/** Older pools have a fixed number of coins in their types. The newest take lists. */
const LIQUIDITY = ['[2]', '[3]', '[4]', '[]'].map(
  (size) => `
    calc_token_amount(uint256${size} amounts, bool is_deposit) view returns (uint256)
    add_liquidity(uint256${size} amounts, uint256 min_mint_amount)
    add_liquidity(uint256${size} amounts, uint256 min_mint_amount, address receiver)
    remove_liquidity(uint256 burn_amount, uint256${size} min_amounts)
    remove_liquidity(uint256 burn_amount, uint256${size} min_amounts, address receiver)
    remove_liquidity_imbalance(uint256${size} amounts, uint256 max_burn_amount)
    remove_liquidity_imbalance(uint256${size} amounts, uint256 max_burn_amount, address receiver)
    event AddLiquidity(address indexed provider, uint256${size} token_amounts, uint256${size} fees, uint256 invariant, uint256 token_supply)
    event RemoveLiquidity(address indexed provider, uint256${size} token_amounts, uint256${size} fees, uint256 token_supply)
    event RemoveLiquidityImbalance(address indexed provider, uint256${size} token_amounts, uint256${size} fees, uint256 invariant, uint256 token_supply)`,
);

/** Stable pools number their coins with int128, and volatile ones with uint256. */
const BY_INDEX = ['int128', 'uint256'].map(
  (index) => `
    coins(${index} i) view returns (address)
    underlying_coins(${index} i) view returns (address)
    balances(${index} i) view returns (uint256)
    get_dy(${index} i, ${index} j, uint256 dx) view returns (uint256)
    get_dx(${index} i, ${index} j, uint256 dy) view returns (uint256)
    get_dy_underlying(${index} i, ${index} j, uint256 dx) view returns (uint256)
    calc_withdraw_one_coin(uint256 burn_amount, ${index} i) view returns (uint256)
    exchange(${index} i, ${index} j, uint256 dx, uint256 min_dy)
    exchange(${index} i, ${index} j, uint256 dx, uint256 min_dy, address receiver)
    exchange_underlying(${index} i, ${index} j, uint256 dx, uint256 min_dy)
    exchange_underlying(${index} i, ${index} j, uint256 dx, uint256 min_dy, address receiver)
    remove_liquidity_one_coin(uint256 burn_amount, ${index} i, uint256 min_received)
    remove_liquidity_one_coin(uint256 burn_amount, ${index} i, uint256 min_received, address receiver)
    event TokenExchange(address indexed buyer, ${index} sold_id, uint256 tokens_sold, ${index} bought_id, uint256 tokens_bought)
    event TokenExchangeUnderlying(address indexed buyer, ${index} sold_id, uint256 tokens_sold, ${index} bought_id, uint256 tokens_bought)`,
);

export const CURVE: Interface[] = [
  {
    name: 'Curve pool',
    core: `
      A() view returns (uint256)
      fee() view returns (uint256)
      admin_fee() view returns (uint256)
      get_virtual_price() view returns (uint256)`,
    extra: `${LIQUIDITY.join('')}${BY_INDEX.join('')}
      A_precise() view returns (uint256)
      gamma() view returns (uint256)
      N_COINS() view returns (uint256)
      lp_token() view returns (address)
      admin_balances(uint256 i) view returns (uint256)
      initial_A() view returns (uint256)
      future_A() view returns (uint256)
      initial_A_time() view returns (uint256)
      future_A_time() view returns (uint256)
      ramp_A(uint256 future_A, uint256 future_time)
      stop_ramp_A()
      withdraw_admin_fees()
      event RemoveLiquidityOne(address indexed provider, uint256 token_amount, uint256 coin_amount)`,
  },
];
