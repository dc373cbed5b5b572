// All that the app adds once the first values are on the screen.
import { type ReactElement, useEffect, useState } from 'react';
import type { Hex } from 'viem';
import { useStore } from 'zustand';
import { messageOf } from '../base/error.ts';
import type { Layers } from '../screens/live/live.ts';
import { lazy } from '../screens/parts/lazy.tsx';
import { useQuery } from '../screens/parts/queries.ts';
import { useSession } from '../screens/session.ts';
import { useCommands } from '../terminal/commands.ts';
import { toast } from '../terminal/widgets/toasts.tsx';
import type { OpenedView } from '../view/open.ts';
import { pollDiscovery, startDiscovery } from './discovering.tsx';
import { Customising, followPresentation, type Present } from './presenting.ts';
import { route } from './route.ts';
import { togglePin, usePinned } from './storage/pins.ts';
import { type Studied, studyView } from './studying.ts';

export interface Added {
  layers?: Layers;
  onPoll?(): void;
}

const DescriptorDialog = lazy(async () => (await import('../screens/dialogs/descriptor-dialog.tsx')).DescriptorDialog);

const RETRY_MS = 5_000;

export function Extras({
  view,
  onChange,
}: {
  view: OpenedView | undefined;
  onChange(added: Added): void;
}): ReactElement | null {
  useEffect(startDiscovery, []);
  return view ? <ViewExtras key={view.schema.protocol_id} view={view} onChange={onChange} /> : null;
}

function ViewExtras({ view, onChange }: { view: OpenedView; onChange(added: Added): void }): ReactElement {
  const { connection } = useSession();
  const [presentation, setPresentation] = useState<{ present: Present }>();
  const [dialog, setDialog] = useState<'customise' | 'descriptor'>();
  const isPinned = usePinned(view.schema.protocol_id);
  const [also, setAlso] = useState<Hex>();
  const {
    data: studied,
    isFetching,
    refetch: studyAgain,
  } = useQuery<Studied>({
    queryKey: ['study', view.schema.protocol_id, view.schema.generated_at, also],
    placeholderData: (before, query) => (query?.queryKey[2] === view.schema.generated_at ? before : undefined),
    queryFn: ({ signal }) => studyView(connection, view, signal, also),
    staleTime: Number.POSITIVE_INFINITY,
    retry: true,
    retryDelay: RETRY_MS,
  });
  const schema = studied?.schema ?? view.schema;
  const formId = useStore(route, (here) => here.form);
  const opened = schema.action_forms.find((form) => form.fn_signature === formId)?.selector;
  if (opened && opened !== also && studied?.unprobed.includes(opened)) setAlso(opened);

  useEffect(() => followPresentation(view, (present) => setPresentation({ present })), [view]);
  useEffect(() => {
    const layers = {
      base: view,
      schema: presentation?.present(schema) ?? schema,
      isStudied: studied !== undefined && !isFetching,
    };
    onChange({ layers, onPoll: pollDiscovery });
  }, [view, schema, studied, isFetching, presentation, onChange]);

  const pin = (): Promise<void> =>
    togglePin(view).then(
      (isNowPinned) => toast(isNowPinned ? 'Pinned to the watch list.' : 'Unpinned.'),
      (error) => toast(`It could not be pinned: ${messageOf(error)}`, 'critical'),
    );
  useCommands([
    { title: 'Pin or unpin', keys: ['p'], hint: isPinned ? 'unpin' : 'pin', run: pin },
    { title: 'Customise this view', keys: ['e'], run: () => setDialog('customise') },
    { title: 'ERC-7730 descriptor: load or export', run: () => setDialog('descriptor') },
  ]);
  const close = (): void => setDialog(undefined);
  const descriptors = () => import('./storage/descriptors.ts');
  return (
    <>
      {dialog === 'customise' && <Customising schema={schema} onClose={close} />}
      {dialog === 'descriptor' && (
        <DescriptorDialog
          schema={schema}
          isKept={studied?.hasDescriptor === true}
          onUse={async (origin) =>
            void (await (await descriptors()).keepDescriptor(view.schema, origin).then(() => studyAgain()))
          }
          onForget={async () =>
            void (await (await descriptors()).forgetDescriptor(view.schema).then(() => studyAgain()))
          }
          onClose={close}
        />
      )}
    </>
  );
}
