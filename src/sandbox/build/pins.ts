export interface Pin {
  /** The package and its exact version. */
  spec: string;
  /** The hash of its tarball, as `npm view <spec> dist.integrity` prints it. */
  integrity: string;
}

export const PINS = {
  weth: {
    spec: 'canonical-weth@1.4.0',
    integrity: 'sha512-9rkLfAFndWALLhxd5lpyTX4RkV36WmVBZ92NYtYr1kWdAUmclRp7I5KkK4wvogzDcCI++yw53TLwx/GCPcocMg==',
  },
  stargate: {
    spec: '@stargatefinance/stg-evm-sdk-v2@1.1.12',
    integrity: 'sha512-bV6qcdCGOHdGn1cVP7d7bHtwDGK2aeC28gcN+e/2QAxkG972czNG9TlCBbzq0e1lNqHXokDweKsZPmRpffNO8A==',
  },
  maker: {
    spec: '@makerdao/testchain@1.1.32',
    integrity: 'sha512-uVEHA+6zCPjGF2FgHnl0FCNZrpCgjhomUjJYQKa6gh0S6nQQYnVkfwgZVktEIpc69HRjNZ90eQgXw+ThpxiPwg==',
  },
  uniswapV2Core: {
    spec: '@uniswap/v2-core@1.0.1',
    integrity: 'sha512-MtybtkUPSyysqLY2U210NBDeCHX+ltHt3oADGdjqoThZaFRDKwM6k1Nb3F0A3hk5hwuQvytFWhrWHOEq6nVJ8Q==',
  },
  uniswapV2Periphery: {
    spec: '@uniswap/v2-periphery@1.1.0-beta.0',
    integrity: 'sha512-6dkwAMKza8nzqYiXEr2D86dgW3TTavUvCR0w2Tu33bAbM8Ah43LKAzH7oKKPRT5VJQaMi1jtkGs1E8JPor1n5g==',
  },
  uniswapV3Core: {
    spec: '@uniswap/v3-core@1.0.1',
    integrity: 'sha512-7pVk4hEm00j9tc71Y9+ssYpO6ytkeI0y7WE9P6UcmNzhxPePwyAxImuhVsTqWK9YFvzgtvzJHi64pBl4jUzKMQ==',
  },
  uniswapV3Periphery: {
    spec: '@uniswap/v3-periphery@1.4.4',
    integrity: 'sha512-S4+m+wh8HbWSO3DKk4LwUCPZJTpCugIsHrWR86m/OrUyvSqGDTXKFfc2sMuGXCZrD1ZqO3rhQsKgdWg3Hbb2Kw==',
  },
  uniswapRouters: {
    spec: '@uniswap/swap-router-contracts@1.3.1',
    integrity: 'sha512-mh/YNbwKb7Mut96VuEtL+Z5bRe0xVIbjjiryn+iMMrK2sFKhR4duk/86mEz0UO5gSx4pQIw9G5276P5heY/7Rg==',
  },
  aave: {
    spec: '@aave/deploy-v3@1.56.2',
    integrity: 'sha512-NBqyG/7NQhk/jGpN0hEmO353lcKRmydzpPeSfBY4bKc42jcbhl0YfczmuNapscebeAuK1XZ3o26387D22vthAQ==',
  },
  setProtocol: {
    spec: '@setprotocol/set-protocol-v2@0.1.16',
    integrity: 'sha512-84/rvT7b2k5SFaF5C/vh2SKV/DS4F+9i7E/5rkQBlU+XnNRnGjG/xROsbYYLkkMaz5YPQVDnDZI5tbZ+JsZYhg==',
  },
  balancer: {
    spec: '@balancer-labs/v2-deployments@3.2.0',
    integrity: 'sha512-pghD7qyTVp1832d7F7yHgAeh/EZvS2/GLvUx9ieM671NMh1KTprYZOBCpEVVC9JnE1Vpru5rc9DDNlFw3capVw==',
  },
  ens: {
    spec: '@ensdomains/ens-archived-contracts@0.0.2',
    integrity: 'sha512-yf0zqmSKm+KQuV0sWdRd1z6K1bcyEg902A+wXP3tDA1yUW6+Gtu5qLiOl7/j9Elk48BkBM212UrrxHRgqk5WVA==',
  },
  openZeppelin: {
    spec: '@openzeppelin/contracts@5.7.0',
    integrity: 'sha512-IL2AZpI+7THMzt1u6Cxmc1zLwVnudtUGvrqXQ/HnbLKfQ/8dIWMMQPDwPIjRQzNrlAo4cxZaCGRB/XvwPo9ILA==',
  },
  solc: {
    spec: 'solc@0.8.28',
    integrity: 'sha512-AFCiJ+b4RosyyNhnfdVH4ZR1+TxiL91iluPjw0EJslIu4LXGM9NYqi2z5y8TqochC4tcH9QsHfwWhOIC9jPDKA==',
  },
} as const satisfies Record<string, Pin>;
