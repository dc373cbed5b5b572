// A filled form becomes a reviewed plan.
import { type Address, formatUnits, isAddress } from 'viem';
import { SanctumError } from '../../base/error.ts';
import { sameAddress } from '../../chain/calls.ts';
import type { Connection } from '../../chain/connection.ts';
import { readTokens } from '../../chain/tokens.ts';
import { type Need, planApprovals } from '../../plan/approvals.ts';
import { findMissingApproval } from '../../plan/missing-approval.ts';
import { type Hints, type Line, type Plan, stepOf } from '../../plan/plan.ts';
import { isSameAllowance } from '../../plan/rehearse.ts';
import { type Review, reviewPlan } from '../../plan/review.ts';
import { buildAction, lessSlippage, minimumTerm } from '../../playbook/build.ts';
import { findAction } from '../../playbook/playbook.ts';
import { evaluate, readsOf } from '../../schema/evaluate.ts';
import { exactAmount, findToken, formatResult, MAX_UINT256, textOf } from '../../schema/format.ts';
import type { ActionForm, PlaybookForm, Token } from '../../schema/schema.ts';
import { queriesOf, type Snapshot } from '../live/snapshot.ts';
import type { View } from '../open.ts';
import { cautionsOf, lossCautions, overspendCautions } from './cautions.ts';
import { abiParamOf, type Field, type FormReading, replaceAt } from './fields.ts';
import type { Form } from './form.ts';
import { isBlank } from './leaf.ts';
import { expectedFor } from './minimum.ts';
import { typedOf } from './typed.ts';

export interface Submission {
  connection: Connection;
  view: View;
  snapshot: Snapshot;
  account: Address;
  form: Form;
  reading: FormReading;
  now: bigint;
  /** In basis points, for a minimum that is left empty. */
  slippage: bigint;
  /** What the user must accept on top of the plan's own cautions. */
  cautions: string[];
  /** An offered approval that the user has taken. */
  approval?: Need;
}

export interface Prepared extends Review {
  /** Fields of the view, such as a health factor, that the plan changes, and the rights that it grants. */
  effects: Line[];
  /** The approval that would make a failing plan pass. It is never added unasked. */
  offer?: Need & { label: string; isOverTyped: boolean };
}

export async function prepare(submission: Submission): Promise<Prepared> {
  const { connection, view, account, form } = submission;
  const shown = view.schema.display_fields.filter((field) => field.in_review);
  const { queries } = queriesOf(view.schema, account, readsOf(...shown.map((field) => field.value)));
  const review = (plan: Plan): Promise<Review> => reviewPlan(connection, plan, [...queries.values()]);

  if (form.type === 'query') throw new SanctumError('not_a_write', 'A query sends nothing.');
  const reviewed =
    form.type === 'playbook'
      ? await review(
          await buildAction(form.source.action, playbookTexts(form.source, submission.reading), {
            ...submission,
            tokens: view.schema.tokens,
          }),
        )
      : await reviewWrite(form.source, submission, review);

  const cautions = [
    ...submission.cautions,
    ...(form.type === 'write'
      ? cautionsOf(form.source, view.contract, submission.reading, reviewed.plan.steps)
      : reviewed.plan.cautions),
    ...lossCautions(form, view.contract, submission.reading),
    ...overspendCautions(submission.reading, reviewed),
  ];
  const context = { tokens: view.schema.tokens, native: connection.chain.native };
  const effects = shown.flatMap((field) => {
    const [before, after] = [reviewed.before, reviewed.after].map((list) => {
      const answers = Object.fromEntries([...queries.keys()].map((id, index) => [id, list[index]]));
      return textOf(formatResult(evaluate(field.value, answers), field, context));
    });
    return before === after ? [] : { label: field.label, text: `${before} → ${after}` };
  });
  const mayLackApproval =
    form.type === 'write' && !submission.approval && reviewed.failure?.step === reviewed.plan.steps.length - 1;
  const offer = mayLackApproval ? await offerApproval(reviewed.plan, submission) : undefined;
  return { ...reviewed, plan: { ...reviewed.plan, cautions }, effects: [...effects, ...reviewed.grants], offer };
}

/** The arguments of a playbook, as it reads them. */
export function playbookTexts({ action, fixed, pair }: PlaybookForm, { fields }: FormReading): Record<string, string> {
  const texts = { ...fixed };
  for (const { param, unit, value, draft } of fields) {
    if (param.meaning.format === 'tokenAmount' && !unit) {
      throw new SanctumError('unknown_decimals', 'This token does not say its decimals, so it cannot be swapped here.');
    }
    if (value !== undefined)
      texts[param.name] =
        param.role === 'slippage' ? String(draft) : unit ? formatUnits(value as bigint, unit.decimals) : String(value);
  }
  const received = findAction(action).quote?.of;
  const paid = fields.find((field) => field.param.choices)?.value as Address;
  return received ? { ...texts, [received]: sameAddress(paid, pair[0]) ? pair[1] : pair[0] } : texts;
}

async function reviewWrite(
  form: ActionForm,
  submission: Submission,
  review: (plan: Plan) => Promise<Review>,
): Promise<Review> {
  const { connection, view, account, reading, slippage } = submission;
  const { address, abi } = view.contract;
  const amounts = reading.fields.filter((field) => field.unit);
  const tokens = [...view.schema.tokens, ...amounts.flatMap(({ unit }) => (unit?.address ? (unit as Token) : []))];
  const needs = needsOf(amounts, address, submission.approval);
  const unknown = needs.map((need) => need.token).filter((token) => !findToken(tokens, token));
  const known = [...tokens, ...(await readTokens(connection, unknown))];
  const approvals = await planApprovals(connection, account, needs, known);
  const first = amounts.find(
    ({ param, value }) =>
      param.role !== 'minimum' && param.role !== 'maximum' && typeof value === 'bigint' && value > 0n,
  );
  const size =
    first &&
    (first.value === MAX_UINT256 ? `all ${first.unit?.symbol}` : exactAmount(first.value as bigint, first.unit));
  const title = size ? `${form.label} ${size}` : form.label;

  function planWith(values: readonly unknown[], terms: Line[] = []): Plan {
    const fn = { name: form.fn_name, inputs: form.params.map(abiParamOf) };
    const value = (form.value ? values.at(-1) : 0n) as bigint;
    const call = { to: address, fn, values: values.slice(0, fn.inputs.length), value, label: title, tokens };
    const step = { ...stepOf({ ...call, hints: hintsOf(reading.fields) }), failsBy: form.fails_by };
    return {
      ...{ chainId: connection.chain.id, account, title, terms, tokens: known },
      steps: [...approvals, step],
      moves: [
        ...new Set([...needs.map((need) => need.token), ...amounts.flatMap((field) => field.unit?.address ?? [])]),
      ],
      errors: abi.filter((item) => item.type === 'error'),
      cautions: [],
    };
  }

  const open = reading.fields.filter((field) => field.param.role === 'minimum' && isBlank(field));
  const withMinimums = (minimums: readonly bigint[]): unknown[] =>
    open.reduce((values, field, index) => replaceAt(values, field.path, minimums[index] ?? 0n), reading.values);
  const trial = await review(planWith(withMinimums([])));
  if (open.length === 0 || trial.failure) return trial;
  const minimums = await Promise.all(
    open.map(async (field, index) => {
      const planFor = (minimum: bigint): Plan => {
        const steps = planWith(withMinimums(open.map((_, other) => (other === index ? minimum : 0n)))).steps.slice(-1);
        return { ...trial.plan, steps: [...trial.plan.steps.slice(0, -1), ...steps] };
      };
      return lessSlippage(await expectedFor(connection, field, trial, planFor), slippage);
    }),
  );
  const terms = open.map((field, index) => minimumTerm(minimums[index] as bigint, field.unit, slippage));
  return review(planWith(withMinimums(minimums), terms));
}

/** One approval for each token and spender, of at most what was typed. */
function needsOf(amounts: readonly Field[], target: Address, taken: Need | undefined): Need[] {
  const needs: Need[] = [];
  for (const { param, unit, value } of amounts) {
    if (!unit?.address || (param.role !== 'spend' && param.role !== 'repay') || (value as bigint) <= 0n) continue;
    const need = {
      token: unit.address,
      spender: param.spender ?? target,
      amount: value as bigint,
      grows: param.role === 'repay',
    };
    const same = needs.find((other) => isSameAllowance(other, need));
    if (same) same.amount += need.amount;
    else needs.push(need);
  }
  return taken ? [...needs.filter((need) => !isSameAllowance(need, taken)), taken] : needs;
}

function hintsOf(fields: readonly Field[]): Hints {
  return Object.fromEntries(
    fields.map(({ path, param, unit }) => [
      path.join('.'),
      param.meaning.format === 'date' ? 'date' : { token: unit as Token | undefined },
    ]),
  );
}

async function offerApproval(
  plan: Plan,
  { connection, view, snapshot, reading }: Submission,
): Promise<Prepared['offer']> {
  const typed = reading.fields.map((field) => field.value);
  const answered = Object.values(snapshot.answers).flatMap((answer) => (answer.ok ? answer.values : []));
  const candidates = [...typed, ...view.schema.tokens.map((token) => token.address), ...answered].filter(
    (value): value is Address => typeof value === 'string' && isAddress(value, { strict: false }),
  );
  const need = await findMissingApproval(connection, plan, candidates);
  if (!need) return undefined;
  const token = findToken(plan.tokens, need.token) ?? (await readTokens(connection, [need.token]))[0];
  // A contract never chooses its own allowance.
  return { ...need, label: exactAmount(need.amount, token), isOverTyped: need.amount > typedOf(reading, need.token) };
}
