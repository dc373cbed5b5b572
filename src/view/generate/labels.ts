import { remember } from './remember.ts';

const ACRONYMS = new Set([
  'id',
  'uri',
  'url',
  'eth',
  'weth',
  'usd',
  'apy',
  'apr',
  'lp',
  'nft',
  'ltv',
  'tvl',
  'eip',
  'erc',
]);

/** `getReserveData` as "Reserve data", and `MAX_SUPPLY` as "Max supply". */
export const labelOf: (name: string) => string = remember((name) => {
  if (name.startsWith('0x')) return name;
  const words = name.replace(/^get(?=[A-Z_])/, '').match(/[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+/g) ?? [name];
  const isShouted = name === name.toUpperCase();
  const label = words
    .map((word) => {
      const lower = word.toLowerCase();
      if (ACRONYMS.has(lower.replace(/\d+$/, ''))) return word.toUpperCase();
      return !isShouted && word === word.toUpperCase() ? word : lower;
    })
    .join(' ');
  return label.charAt(0).toUpperCase() + label.slice(1);
});
