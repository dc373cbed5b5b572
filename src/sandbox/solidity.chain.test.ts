import { expect, test } from 'vitest';
import { compileSolidity } from './solidity.ts';

test('sources may import each other and OpenZeppelin, and only their own contracts come back', async () => {
  const contracts = await compileSolidity({
    'Base.sol': 'import "@openzeppelin/contracts/token/ERC20/ERC20.sol"; abstract contract Base is ERC20("A", "A") {}',
    'Token.sol': 'import {Base} from "./Base.sol"; contract Token is Base {}',
  });
  expect(Object.keys(contracts)).toEqual(['Base', 'Token']);
  expect(contracts.Token!.abi).toContainEqual(expect.objectContaining({ name: 'transferFrom' }));
  expect(contracts.Token!.bytecode).toContain(contracts.Token!.deployedBytecode.slice(2));
});

test('a mistake is reported with its place', async () => {
  await expect(compileSolidity({ 'Broken.sol': 'contract Broken { uint x = y; }' })).rejects.toThrow(
    /Undeclared identifier.*Broken\.sol:1/s,
  );
});
