// Shared by the probe's tests.
import type { Abi, AbiParameter, Address } from 'viem';
import { isRead, membersOf, selectorOf, signatureOf } from '../src/abi/signature.ts';
import type { Connection } from '../src/chain/connection.ts';
import type { Contract } from '../src/contract/contract.ts';
import type { ActionForm, ViewSchema } from '../src/schema/schema.ts';
import { actionFormOf } from '../src/view/generate/forms.ts';
import { generateSchema } from '../src/view/generate/generate.ts';
import { addMeanings } from '../src/view/meaning/meanings.ts';
import { applyFindings } from '../src/view/probe/apply.ts';
import type { AmountFinding, Findings } from '../src/view/probe/findings.ts';
import { type ProbeOptions, probeContract } from '../src/view/probe/probe.ts';

export interface Probed {
  findings: Findings;
  schema: ViewSchema;
  form(signature: string): ActionForm | undefined;
  amounts(signature: string): AmountFinding[] | undefined;
  /** Each warning, after its function's name. */
  warnings: string[];
}

/** Functions are named by their selectors, and nothing else has a name. */
export function withoutNames(contract: Contract): Contract {
  const bare = (param: AbiParameter): AbiParameter => {
    const components = membersOf(param)?.map(bare);
    return { type: param.type, ...(components && { components }) };
  };
  const abi: Abi = contract.abi.flatMap((item) =>
    item.type === 'function'
      ? { ...item, name: selectorOf(signatureOf(item)), inputs: item.inputs.map(bare), outputs: item.outputs.map(bare) }
      : [],
  );
  return { ...contract, name: undefined, abi, guesses: {} };
}

/** Templates know functions by their selectors, so a contract without names gets forms from its types alone. */
function schemaOf(contract: Contract): ViewSchema {
  const { schema } = generateSchema({ contract });
  const writes = contract.abi.flatMap((item) => (item.type === 'function' && !isRead(item) ? item : []));
  if (writes.some(({ name }) => !name.startsWith('0x'))) return addMeanings(schema, contract.abi);
  return { ...schema, action_forms: writes.map((fn) => actionFormOf(fn, signatureOf(fn), {})) };
}

export async function probed(connection: Connection, contract: Contract, options?: ProbeOptions): Promise<Probed> {
  const named = schemaOf(contract);
  const findings = await probeContract(connection, contract, named, { timeLimitMs: 25_000, ...options });
  const schema = applyFindings(named, findings);
  return {
    findings,
    schema,
    form: (signature) => schema.action_forms.find(({ selector }) => selector === selectorOf(signature)),
    amounts: (signature) => findings.functions.find(({ selector }) => selector === selectorOf(signature))?.amounts,
    warnings: schema.action_forms.flatMap(({ fn_name, warnings = [] }) =>
      warnings.map((text) => `${fn_name}: ${text}`),
    ),
  };
}

export function pulled(token: Address, path = [0]): Partial<AmountFinding> {
  return { path, flow: 'pulled', source: { kind: 'fixed', token } };
}
