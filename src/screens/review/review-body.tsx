import type { ReactElement } from 'react';
import type { Step } from '../../plan/plan.ts';
import type { Change } from '../../plan/review.ts';
import type { StepStatus } from '../../plan/send.ts';
import { exact } from '../../schema/decimal.ts';
import { exactAmount, format, MAX_UINT256, shortAddress, textOf } from '../../schema/format.ts';
import { absolute, type Ratio, ratio } from '../../schema/ratio.ts';
import { Box, ink, Text, useBreakpoint } from '../../terminal/primitives.tsx';
import { type Color, INK } from '../../terminal/theme.ts';
import type { Prepared } from '../../view/forms/prepare.ts';
import { Fact, Heading } from '../parts/fact.tsx';
import { useSession } from '../session.ts';

const MAX_ARGUMENTS = 60;
const MAX_ARGUMENT_LENGTH = 2_000;

const STATES: Record<StepStatus['state'], [text: string, color: Color]> = {
  signing: ['◌ waiting for the wallet', INK.warning],
  pending: ['◌ sent, not yet mined', INK.warning],
  mined: ['✓ mined', INK.success],
  reverted: ['✗ reverted', INK.warning],
  unconfirmed: ['? not mined yet', INK.warning],
  stopped: ['✗ not sent', INK.warning],
  unknown: ['? wallet failed', INK.warning],
};

/** What leaves and enters the wallet, what stays allowed, what it costs, and each call decoded. */
export function ReviewBody({
  review,
  statuses,
}: {
  review: Prepared;
  statuses: readonly (StepStatus | undefined)[];
}): ReactElement {
  const { chain } = useSession().connection;
  const { plan, failure, changes, nfts } = review;
  const fee = textOf(format(ratio(review.fee), { format: 'Eth' }, { tokens: [], native: chain.native }));
  const feeDollars = review.feeDollars && ` (${dollars(review.feeDollars)})`;
  return (
    <>
      {!failure && (
        <Box role="group" label="Wallet changes">
          <Heading>Your wallet</Heading>
          {changes.map((change) => (
            <ChangeRow key={change.address} change={change} />
          ))}
          {nfts.map(({ collection, id, isIncoming }) => (
            <Fact
              key={`${collection}${id}${isIncoming}`}
              label={isIncoming ? 'Enters' : 'Leaves'}
              color={isIncoming ? INK.success : INK.bright}
            >
              {`${id === undefined ? 'Several items' : `Item ${id}`} of ${collection}`}
            </Fact>
          ))}
          {changes.length + nfts.length === 0 && <Text>Nothing leaves or enters it, apart from the fee.</Text>}
        </Box>
      )}
      {!failure && (
        <Box>
          {[...plan.terms, ...review.effects].map(({ label, text }) => (
            <Fact key={label + text} label={label}>
              {text}
            </Fact>
          ))}
          {review.allowances.map(({ address, token, spender, left }) => (
            <Fact key={address + spender} label="Allowance after" color={left === 0n ? INK.rose : INK.warning}>
              {`${left === 0n ? '' : '! '}${left === MAX_UINT256 ? `unlimited ${token?.symbol ?? shortAddress(address)}` : exactAmount(left, token)} for ${shortAddress(spender)}`}
            </Fact>
          ))}
          {review.operators.map(({ collection, operator }) => (
            <Fact key={collection + operator} label="Allowance after" color={INK.warning}>
              {`! ${operator} may move every item of ${collection}`}
            </Fact>
          ))}
          <Fact label="Fee">
            {[
              `about ${fee}`,
              feeDollars,
              ink(INK.text, ` for ${exact(review.gas, 0)} gas${chain.isRollup ? ', plus the L1 data fee' : ''}`),
            ]}
          </Fact>
        </Box>
      )}
      {plan.steps.map((step, index) => (
        <StepView
          key={step.data + step.to}
          step={step}
          number={index + 1}
          status={statuses[index]}
          hasFailed={failure?.step === index}
        />
      ))}
    </>
  );
}

function ChangeRow({ change: { address, token, amount, dollars: worth } }: { change: Change }): ReactElement {
  const isGain = amount > 0n;
  const label = token?.is_debt ? (isGain ? 'Debt rises' : 'Debt falls') : isGain ? 'Enters' : 'Leaves';
  const text = `${isGain ? '+' : '−'}${exactAmount(isGain ? amount : -amount, token)}${token ? '' : ` of ${address}`}`;
  return (
    <Fact label={label} color={isGain === !token?.is_debt ? INK.success : INK.bright}>
      {[text, worth && ink(INK.text, `  ${dollars(absolute(worth))}`)]}
    </Fact>
  );
}

function StepView({
  step,
  number,
  status,
  hasFailed,
}: {
  step: Step;
  number: number;
  status: StepStatus | undefined;
  hasFailed: boolean;
}): ReactElement {
  const { native } = useSession().connection.chain;
  const isPhone = useBreakpoint() === 'phone';
  const [state, color] = status ? STATES[status.state] : [hasFailed ? '✗ would fail' : '', INK.warning];
  return (
    <Box role="group" label={`Step ${number}`}>
      <Box row wrap gap={2}>
        <Text grow={1} wrap color={INK.bright}>{`${number}  ${step.label}`}</Text>
        {state && <Text color={color}>{state}</Text>}
      </Box>
      <Box padX={isPhone ? 0 : 3}>
        {status && 'hash' in status && (
          <Fact label="hash" labelWidth={18}>
            {status.hash}
          </Fact>
        )}
        <Fact label="to" labelWidth={18} color={INK.text}>
          {step.to}
        </Fact>
        <Fact label="function" labelWidth={18} color={INK.text}>
          {step.signature}
        </Fact>
        {step.value > 0n && (
          <Fact label="sends" labelWidth={18}>
            {exactAmount(step.value, { symbol: native, decimals: 18 })}
          </Fact>
        )}
        {step.args.slice(0, MAX_ARGUMENTS).map(({ label, text }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: names can repeat, and the list never changes.
          <Fact key={index} label={label} labelWidth={18}>
            {text.length > MAX_ARGUMENT_LENGTH
              ? `${text.slice(0, MAX_ARGUMENT_LENGTH)}… (${text.length} characters)`
              : text}
          </Fact>
        ))}
        {step.args.length > MAX_ARGUMENTS && <Text>{`… and ${step.args.length - MAX_ARGUMENTS} more values.`}</Text>}
      </Box>
    </Box>
  );
}

function dollars(value: Ratio): string {
  return format(value, { format: 'Usd' }, { tokens: [], native: '' }).figure;
}
