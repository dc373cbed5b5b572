import { SANDBOX_WALLET } from '../../../chain/sandbox.ts';
import { SANDBOX_CONTRACTS } from '../../../chain/sandbox-contracts.ts';
import { call, place, type Recipe, solidity } from '../../build/steps.ts';
import { DEPLOYER } from '../accounts.ts';
import { approveAll, give, USDC, units, WETH } from '../tokens.ts';

const USDC_VAULT = SANDBOX_CONTRACTS.vault.address;
const WETH_VAULT = SANDBOX_CONTRACTS.unverifiedVault.address;

const source = `
import {ERC20, ERC4626, IERC20} from "@openzeppelin/contracts/token/ERC20/extensions/ERC4626.sol";

contract SandboxVault is ERC4626 {
    constructor(IERC20 asset_) ERC20("Sandbox USDC Vault", "svUSDC") ERC4626(asset_) {}
}

/// Its cap makes its code differ, and gives it a getter that no signature database knows.
contract CappedVault is ERC4626 {
    uint256 public constant depositCeiling = 50_000 ether;

    constructor(IERC20 asset_) ERC20("Sandbox WETH Vault", "svWETH") ERC4626(asset_) {}

    function maxDeposit(address) public view override returns (uint256) {
        uint256 held = totalAssets();
        return held < depositCeiling ? depositCeiling - held : 0;
    }

    function maxMint(address receiver) public view override returns (uint256) {
        return convertToShares(maxDeposit(receiver));
    }
}`;

export const vaults: Recipe = {
  title: 'the vaults',
  steps: [
    place(USDC_VAULT, solidity('SandboxVault', source, 'Vaults.sol'), [USDC.address]),
    ...approveAll([USDC], USDC_VAULT),
    call(USDC_VAULT, 'deposit', [units(USDC, 4_000_000), DEPLOYER]),
    // Assets sent straight to a vault are its yield.
    give(USDC, USDC_VAULT, 170_000),
    call(USDC_VAULT, 'deposit', [units(USDC, 2_500), SANDBOX_WALLET]),

    place(WETH_VAULT, solidity('CappedVault', source, 'Vaults.sol'), [WETH.address], { verified: false }),
    ...approveAll([WETH], WETH_VAULT),
    call(WETH_VAULT, 'deposit', [units(WETH, 800), DEPLOYER]),
    give(WETH, WETH_VAULT, 14),
  ],
};
