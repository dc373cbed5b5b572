import { type ReactElement, useId, useState } from 'react';
import type { Address } from 'viem';
import { messageOf } from '../../base/error.ts';
import type { Need } from '../../plan/approvals.ts';
import { parseSlippage } from '../../playbook/resolve.ts';
import { shortAddress } from '../../schema/format.ts';
import { Box, Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Checkbox } from '../../terminal/widgets/choices.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import type { FormReading } from '../../view/forms/fields.ts';
import type { Form } from '../../view/forms/form.ts';
import { prepare } from '../../view/forms/prepare.ts';
import { clockOf, useView } from '../live/live.ts';
import { Problem, Warning } from '../parts/fact.tsx';
import { useQuery } from '../parts/queries.ts';
import { useSession } from '../session.ts';
import { ReviewBody } from './review-body.tsx';
import { CODE_CHANGED, useSending } from './sending.ts';

export interface ReviewModalProps {
  form: Form;
  reading: FormReading;
  account: Address;
  cautions: string[];
  onSent(): void;
  onClose(): void;
}

/** The Confirmation Modal. A plan that fails, or that could not be simulated, has no Confirm. */
export function ReviewModal({ onSent, onClose, ...asked }: ReviewModalProps): ReactElement {
  const { view, snapshot, staleReason } = useView();
  const { connection, signer, slippage, chooseAccount } = useSession();
  // What is reviewed is fixed when the modal opens. A later change voids it rather than altering it unseen.
  const [reviewed] = useState({ ...asked, view, snapshot });
  const [approval, setApproval] = useState<Need>();
  const [accepted, setAccepted] = useState<readonly string[]>([]);
  const { phase, statuses, failure, send } = useSending(onSent);
  const { data: review, error } = useQuery({
    queryKey: ['review', useId(), approval?.token],
    queryFn: () =>
      prepare({
        ...reviewed,
        connection,
        approval,
        now: clockOf(snapshot, connection.chain.id),
        slippage: parseSlippage(slippage),
      }),
    staleTime: 'static',
  });

  const voided =
    view.contract.fingerprint !== reviewed.view.contract.fingerprint
      ? CODE_CHANGED
      : asked.account !== reviewed.account
        ? 'The account has changed since the review, so the plan is void.'
        : staleReason && `Nothing can be sent while the values are stale. ${staleReason}`;
  const wouldFail = review?.failure && `This would fail: ${review.failure.reason}.`;
  const problem = phase === 'idle' ? (error ? messageOf(error) : (voided ?? wouldFail)) : failure;
  const cautions = phase === 'idle' && review && !problem ? review.plan.cautions : [];
  const offer = phase === 'idle' && !voided ? review?.offer : undefined;
  const canConfirm = phase === 'idle' && review && !problem;

  const actions = (
    <>
      {problem && <Problem>{problem}</Problem>}
      {offer && (
        <Text wrap>
          {offer.isOverTyped
            ? `It would take ${offer.label}, which is more than any amount of it that you typed. If you mean that, approve it from the token's own view.`
            : `It passes once ${shortAddress(offer.spender)} may take ${offer.label}.`}
        </Text>
      )}
      {cautions.map((caution, index) => (
        <Checkbox
          key={caution}
          label={caution}
          isCaution
          grabsFocus={index === 0}
          isChecked={accepted.includes(caution)}
          onChange={(isChecked) =>
            setAccepted(isChecked ? [...accepted, caution] : accepted.filter((other) => other !== caution))
          }
        >
          {caution}
        </Checkbox>
      ))}
      {phase === 'done' && (
        <Text role="status" color={INK.success}>
          ✓ Mined.
        </Text>
      )}
      {canConfirm && !signer && (
        <Text wrap>This account is only watched. Its wallet must be connected to send this.</Text>
      )}
      <Box row wrap gap={2}>
        {canConfirm && signer && (
          <Button
            isPrimary
            grabsFocus={cautions.length === 0}
            isDisabled={cautions.some((caution) => !accepted.includes(caution))}
            onPress={() => send(review.plan, reviewed.view.contract)}
          >
            Confirm
          </Button>
        )}
        {canConfirm && !signer && <Button onPress={chooseAccount}>Connect a wallet</Button>}
        {offer && !offer.isOverTyped && (
          <Button onPress={() => setApproval(offer)}>{`Add an approval of ${offer.label}`}</Button>
        )}
        {/* While the plan is simulated or sent nothing has the focus, so a second Enter cannot land on another button. */}
        {phase !== 'sending' && (review || error) && (
          <Button key={phase} isPrimary={phase === 'done'} grabsFocus={phase !== 'idle'} onPress={onClose}>
            {phase === 'done' ? 'Done' : problem ? 'Back to the form' : 'Cancel'}
          </Button>
        )}
      </Box>
    </>
  );
  return (
    <Modal
      title="Review"
      width={100}
      footer={`${shortAddress(reviewed.account)} on ${connection.chain.name}`}
      onClose={onClose}
      actions={actions}
    >
      {review && (
        <Text wrap color={INK.bone}>
          {review.plan.title}
        </Text>
      )}
      {reviewed.form.type === 'write' &&
        reviewed.form.source.warnings?.map((warning) => <Warning key={warning}>{warning}</Warning>)}
      {review ? <ReviewBody review={review} statuses={statuses} /> : !error && <Text>Simulating…</Text>}
    </Modal>
  );
}
