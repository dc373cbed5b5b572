import { type ReactElement, type RefObject, useEffect, useImperativeHandle, useMemo, useState } from 'react';
import type { Draft } from '../../abi/draft.ts';
import { useCommands } from '../../terminal/commands.ts';
import { Box, Text, useBreakpoint } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Modal } from '../../terminal/widgets/modal.tsx';
import { Pane } from '../../terminal/widgets/pane.tsx';
import { toast } from '../../terminal/widgets/toasts.tsx';
import { initialDraft, replaceAt } from '../../view/forms/fields.ts';
import { type Form, findForm, hasSettledUnits } from '../../view/forms/form.ts';
import { linkCautions, linkValues } from '../../view/forms/link.ts';
import { useView } from '../live/live.ts';
import { Problem, Warning } from '../parts/fact.tsx';
import { ReviewModal } from '../review/review-modal.tsx';
import { useSession } from '../session.ts';
import { type Sources, useDrafts } from './drafts.ts';
import { FieldList } from './field-list.tsx';
import { QueryAnswer } from './query-answer.tsx';
import { Quote } from './quote.tsx';
import { useReading } from './reading.ts';

export interface FormHandle {
  linkValues(): Record<string, string>;
}

export interface FormViewProps extends Omit<Sources, 'slippage'> {
  id: string;
  handle: RefObject<FormHandle | null>;
  onCopyLink(): void;
  /** Set when the form is in a modal rather than a tab. */
  onClose?(): void;
}

const GUESSES = {
  standard: 'The code is unverified. This function is named after the standard one with the same selector.',
  database: 'The code is unverified. This name comes from a public database, and may be false.',
  unnamed: 'The code is unverified. This function has no known name, and its types are guesses.',
} as const;

export function FormView(props: FormViewProps): ReactElement | null {
  const { view, isStudied } = useView();
  const { schema } = view;
  const { id, onClose } = props;
  const [isShown, setShown] = useState(false);
  const form = useMemo(() => findForm(schema, id), [schema, id]);
  useEffect(() => {
    if (form) return;
    toast(`This contract has no function ${id}.`, 'high');
    onClose?.();
  }, [form, id, onClose]);
  // Once shown it stays, so that a new schema does not take an open review away with it.
  if (!isShown && form && (isStudied || hasSettledUnits(form.params))) setShown(true);
  if (!form) return null;
  if (isShown) return <FilledForm {...props} form={form} />;
  const waiting = <Text wrap>Working out what its numbers mean…</Text>;
  return onClose ? (
    <Modal title={form.label} width={92} onClose={onClose}>
      {waiting}
    </Modal>
  ) : (
    <Pane title={form.label} grow={1} padX={2} padY={1}>
      {waiting}
    </Pane>
  );
}

function FilledForm({
  form,
  handle,
  linked,
  preset,
  onCopyLink,
  onClose,
}: FormViewProps & { form: Form }): ReactElement {
  const { view, staleReason, isStudied } = useView();
  const { account, slippage, chooseAccount } = useSession();
  const isPhone = useBreakpoint() === 'phone';
  const [typed, save] = useDrafts(view.schema.protocol_id, form, { slippage, linked, preset });
  const reading = useReading(form.params, typed.drafts);
  const [showsBlanks, setShowsBlanks] = useState(false);
  const [review, setReview] = useState<'wanted' | 'open'>();
  // No review opens before the contract's behaviour has been checked against its names.
  if (review === 'wanted' && isStudied) setReview(reading.isValid ? 'open' : undefined);
  useImperativeHandle(handle, () => ({ linkValues: () => linkValues(form.params, reading.drafts) }));

  const change = (path: number[], draft: Draft): void => {
    // Editing one entry of a list from a link leaves the other entries the link's.
    const isReplaced = path.length === 1 && typeof draft === 'string';
    const isFromLink = isReplaced ? typed.isFromLink.with(path[0] ?? 0, false) : typed.isFromLink;
    save({ ...typed, isFromLink, drafts: replaceAt(reading.drafts, path, draft) });
  };
  const submit = (): void => {
    setShowsBlanks(true);
    if (form.type === 'query' || staleReason) return;
    if (!account) chooseAccount();
    else if (reading.isValid) setReview('wanted');
  };
  // Amounts are cleared once they are sent, so that one more F8 cannot repeat a payment.
  const clearAmounts = (): void => {
    setShowsBlanks(false);
    const isAmount = (index: number): boolean =>
      reading.fields.some(({ path, unit }) => path.length === 1 && path[0] === index && unit);
    save({
      ...typed,
      drafts: form.params.map((param, index) => (isAmount(index) ? initialDraft(param) : (typed.drafts[index] ?? ''))),
    });
  };

  const signature = form.type === 'playbook' ? undefined : form.source.fn_signature;
  const guess = form.type === 'playbook' ? undefined : form.source.guess;
  const body = (
    <>
      {onClose && signature && <Text wrap>{signature}</Text>}
      {form.type === 'write' && form.source.warnings?.map((warning) => <Warning key={warning}>{warning}</Warning>)}
      {guess && <Text wrap color={INK.warning}>{`! ${GUESSES[guess]}`}</Text>}
      {form.params.length > 0 && (
        <FieldList
          fields={reading.fields}
          isFromLink={typed.isFromLink}
          showsBlanks={showsBlanks}
          onChange={change}
          onSubmit={submit}
        />
      )}
      {form.type === 'playbook' && <Quote form={form.source} reading={reading} />}
      {form.type === 'query' && <QueryAnswer form={form.source} reading={reading} />}
    </>
  );
  const actions = (
    <>
      {form.type !== 'query' && <ReviewKey onReview={submit} />}
      {form.type !== 'query' && staleReason && <Problem>Nothing can be sent while the values are stale.</Problem>}
      <Box row wrap gap={2}>
        {form.type !== 'query' && (
          <Button
            label="Review"
            isPrimary
            isDisabled={staleReason !== undefined || (account !== undefined && showsBlanks && !reading.isValid)}
            onPress={submit}
          >
            {review === 'wanted' ? 'Checking what it does…' : account ? 'F8 Review' : 'F8 Connect a wallet'}
          </Button>
        )}
        {onClose && <Button onPress={onCopyLink}>Copy link</Button>}
      </Box>
    </>
  );
  return (
    <>
      {onClose ? (
        <Modal title={form.label} width={92} onClose={onClose} actions={actions}>
          {body}
        </Modal>
      ) : (
        <Pane
          title={form.label}
          note={signature}
          grow={isPhone ? undefined : 1}
          padX={isPhone ? 1 : 2}
          padY={1}
          gap={1}
          grabsFocus
        >
          {body}
          {actions}
        </Pane>
      )}
      {review === 'open' && account && (
        <ReviewModal
          {...{ form, reading, account }}
          cautions={linkCautions(reading, typed.isFromLink, account)}
          onSent={clearAmounts}
          onClose={() => setReview(undefined)}
        />
      )}
    </>
  );
}

/** A component of its own, so that the key belongs to whichever layer the form is in. */
function ReviewKey({ onReview }: { onReview(): void }): null {
  useCommands([{ title: 'Review the transaction', keys: ['F8'], hint: 'review', run: onReview }]);
  return null;
}
