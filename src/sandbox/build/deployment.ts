import { type Abi, type Address, encodeDeployData, encodeFunctionData, type Hex, parseEther, zeroHash } from 'viem';
import { messageOf, SanctumError } from '../../base/error.ts';
import { type NodeClient, type Transaction, transact } from '../node.ts';
import { DEPLOYER } from '../recipes/accounts.ts';
import type { Artifact } from './artifacts.ts';
import type { Call, Origin, Placement, Step } from './steps.ts';

export interface VerifiedContract {
  address: Address;
  name: string;
  abi: Abi;
}

interface Deployed extends VerifiedContract {
  implementation?: Address;
  verified: boolean;
}

const GAS_MONEY = parseEther('100');

/** Carries out recipe steps on a node that impersonates every sender. */
export class Deployment {
  readonly #node: NodeClient;
  readonly #artifactOf: (origin: Origin) => Artifact;
  readonly #contracts = new Map<Address, Deployed>();
  readonly #senders = new Set<Address>();

  constructor(node: NodeClient, artifactOf: (origin: Origin) => Artifact) {
    this.#node = node;
    this.#artifactOf = artifactOf;
  }

  get verified(): VerifiedContract[] {
    return [...this.#contracts.values()]
      .filter(({ verified }) => verified)
      .map(({ address, name, abi }) => ({ address, name, abi }));
  }

  async run(step: Step): Promise<void> {
    try {
      await this.#run(step);
    } catch (cause) {
      const what =
        'origin' in step ? step.origin.name : step.kind === 'call' ? `${step.functionName} on ${step.to}` : step.kind;
      throw new SanctumError('sandbox_build_failed', `Building the sandbox failed at ${what}: ${messageOf(cause)}`, {
        cause,
      });
    }
  }

  #run(step: Step): Promise<unknown> {
    switch (step.kind) {
      case 'place':
        return this.#place(step);
      case 'adopt':
        return this.#adopt(step);
      case 'call':
        return this.#call(step);
      case 'setBalance':
        return this.#node.setBalance(step);
      case 'setNonce':
        return this.#node.setNonce(step);
      case 'clearSlot':
        return this.#node.setStorageAt({ address: step.address, index: step.slot, value: zeroHash });
      case 'wait':
        return this.#node.increaseTime(step);
    }
  }

  /**
   * Nobody can deploy to a mainnet address, so the creation code is installed there and called: once to learn the
   * code that it returns, and once as a transaction to keep the storage that it writes.
   */
  async #place(placement: Placement): Promise<void> {
    const { address, origin, args, from = DEPLOYER } = placement;
    const artifact = this.#artifactOf(origin);
    const creation = encodeDeployData({ abi: artifact.abi, bytecode: this.#link(artifact), args });
    await this.#node.setCode({ address, bytecode: creation });
    await this.#node.setNonce({ address, nonce: 1 });
    const { data: runtime = '0x' } = await this.#node.call({ account: from, to: address });
    await this.#send({ from, to: address });
    await this.#node.setCode({ address, bytecode: runtime });
    await this.#adopt(placement);
  }

  async #adopt({ address, origin, implementation, verified = true }: Placement): Promise<void> {
    if (!(await this.#node.getCode({ address }))) throw new Error(`there is no code at ${address}`);
    const { abi } = this.#artifactOf(origin);
    this.#contracts.set(address, { address, name: origin.name, abi, implementation, verified });
  }

  #call({ to, functionName, args, from = DEPLOYER, value }: Call): Promise<void> {
    const target = this.#contracts.get(to);
    const behind = target?.implementation && this.#contracts.get(target.implementation);
    const abi = (behind ?? target)?.abi ?? [];
    return this.#send({ from, to, value, data: encodeFunctionData({ abi, functionName, args }) });
  }

  async #send(transaction: Transaction): Promise<void> {
    const { from, ...request } = transaction;
    if (!this.#senders.has(from) && (await this.#node.getBalance({ address: from })) === 0n) {
      await this.#node.setBalance({ address: from, value: GAS_MONEY });
    }
    this.#senders.add(from);
    if (await transact(this.#node, transaction)) return;
    // A receipt has no reason; the same call throws one.
    await this.#node.call({ account: from, ...request });
    throw new Error('the transaction reverted');
  }

  #link({ bytecode, linkReferences = {} }: Artifact): Hex {
    let code = bytecode.slice(2);
    for (const [name, places] of Object.values(linkReferences).flatMap((file) => Object.entries(file))) {
      const library = [...this.#contracts.values()].find((contract) => contract.name === name);
      if (!library) throw new Error(`its library ${name} has not been placed`);
      for (const { start } of places) {
        code = code.slice(0, start * 2) + library.address.slice(2) + code.slice(start * 2 + 40);
      }
    }
    return `0x${code}`;
  }
}
