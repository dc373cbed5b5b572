import { type ReactElement, useMemo, useRef } from 'react';
import { evaluate } from '../../schema/evaluate.ts';
import { formatResult, shortAddress, textOf } from '../../schema/format.ts';
import type { ViewSchema } from '../../schema/schema.ts';
import { useCommands } from '../../terminal/commands.ts';
import { Text } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Tabs } from '../../terminal/widgets/tabs.tsx';
import { NATIVE_BALANCE } from '../../view/live/snapshot.ts';
import type { OpenedView } from '../../view/open.ts';
import type { FormHandle } from '../form/form-view.tsx';
import { type Layers, LiveContext, useLive } from '../live/live.ts';
import { Status } from '../live/status.tsx';
import { copy } from '../parts/copy.ts';
import { firstValuesShown, lazy } from '../parts/lazy.tsx';
import { Shell } from '../parts/shell.tsx';
import { type Place, useSession } from '../session.ts';
import { EventTable } from './event-table.tsx';
import { type Navigation, NavigationContext } from './navigation.ts';
import { Overview } from './overview.tsx';

const Follower = lazy(async () => (await firstValuesShown.then(() => import('../live/follower.ts'))).Follower);
const FormView = lazy(async () => (await import('../form/form-view.tsx')).FormView);
const FunctionsTab = lazy(async () => (await import('./functions-tab.tsx')).FunctionsTab);
const ContractTab = lazy(async () => (await import('./contract-tab.tsx')).ContractTab);

export interface ContractScreenProps {
  opened: OpenedView;
  layers?: Layers;
  place: Place;
  onPoll?(): void;
  onMove(place: Place): void;
  /** The code behind the address is no longer what the view was made from. */
  onDrift(): void;
}

const PROVENANCE: Record<string, string | undefined> = {
  bytecode: 'Unverified',
  pasted: 'Pasted ABI',
  link: 'ABI from link',
};

/** The one renderer for a contract's schema. */
export function ContractScreen({ opened, layers, place, onMove, onDrift, onPoll }: ContractScreenProps): ReactElement {
  const [live, update] = useLive(opened, layers);
  const { schema, contract } = live.view;
  const { linkTo, pasteAbi } = useSession();
  // From the schema as it opened, so that no later label changes what a link's tab is called.
  const actionTabs = useMemo(() => actionTabsOf(opened.schema), [opened]);
  const tabs = [
    { id: 'overview', label: 'Overview' },
    ...actionTabs.map(({ tab, label }) => ({ id: tab, label })),
    ...['Activity', 'Functions', 'Contract'].map((label) => ({ id: label.toLowerCase(), label })),
  ];
  const formTab = actionTabs.find(({ id }) => id === place.form)?.tab;
  const tab = tabs.find(({ id }) => id === (formTab ?? place.tab?.toLowerCase())) ?? {
    id: 'overview',
    label: 'Overview',
  };
  const tabForm = actionTabs.find((action) => action.tab === tab.id)?.id;
  const modalForm = formTab ? undefined : place.form;
  const preset = useRef<Record<string, string>>(undefined);
  const form = useRef<FormHandle>(null);

  const navigation: Navigation = {
    actionTabs,
    openForm(id, values) {
      preset.current = values;
      const own = actionTabs.find((action) => action.id === id);
      onMove(own ? { tab: own.tab } : { tab: tab.id, form: id });
    },
  };
  const copyLink = (): Promise<void> =>
    copy(linkTo({ tab: tab.id, form: modalForm, values: form.current?.linkValues() }), 'Link');
  useCommands([
    { title: 'Refresh', keys: ['F5'], hint: 'refresh', run: () => live.refresh?.() },
    { title: 'Copy link', keys: ['y'], hint: 'link', run: copyLink },
    { title: 'Copy address', run: () => copy(contract.address, 'Address') },
    { title: 'Use another ABI', run: pasteAbi },
    ...[...schema.action_forms, ...schema.query_forms].map(({ fn_signature }) => ({
      title: `Function: ${fn_signature}`,
      run: () => navigation.openForm(fn_signature),
    })),
  ]);

  const balance = evaluate({ read: NATIVE_BALANCE, at: [0] }, live.snapshot.answers);
  const kind =
    schema.kind === 'other'
      ? 'Contract'
      : /^(dex|nft)$/.test(schema.kind)
        ? schema.kind.toUpperCase()
        : schema.kind.replace(/^./, (first) => first.toUpperCase());
  const shared = { handle: form, preset, onCopyLink: copyLink };
  return (
    <LiveContext value={live}>
      <Follower
        view={opened}
        onPoll={onPoll}
        update={update}
        wantsLogs={tab.id !== 'functions' && tab.id !== 'contract'}
        onDrift={onDrift}
      />
      <NavigationContext value={navigation}>
        <Shell
          title={schema.title}
          badge={`${kind} · ${PROVENANCE[contract.abiSource] ?? (schema.generation_method === 'LlmRefined' ? 'Refined' : 'Generated')}`}
          status={<Status />}
          balance={balance.ok ? textOf(formatResult(balance, { format: 'Eth' }, live.formats)) : undefined}
          crumbs={[[...new Set([schema.title, shortAddress(contract.address)])].join(' '), tab.label]}
          tabs={<Tabs tabs={tabs} active={tab.id} onSelect={(id) => onMove({ tab: id })} />}
        >
          {live.staleReason && (
            <Text
              role="alert"
              wrap
              padX={1}
              color={INK.warning}
            >{`[OFFLINE] ${live.staleReason} These values are old, and nothing can be sent until they are live again.`}</Text>
          )}
          {tab.id === 'overview' && <Overview />}
          {tabForm && (
            <Overview
              key={tabForm}
              form={<FormView id={tabForm} linked={modalForm ? undefined : place.values} {...shared} />}
            />
          )}
          {tab.id === 'activity' && <EventTable lines={5} autoFocus />}
          {tab.id === 'functions' && <FunctionsTab />}
          {tab.id === 'contract' && <ContractTab />}
        </Shell>
        {modalForm && (
          <FormView
            key={modalForm}
            id={modalForm}
            linked={place.values}
            onClose={() => onMove({ tab: tab.id })}
            {...shared}
          />
        )}
      </NavigationContext>
    </LiveContext>
  );
}

function actionTabsOf({ playbook_forms, action_forms }: ViewSchema): { id: string; tab: string; label: string }[] {
  return [
    ...playbook_forms.map(({ action, label }) => ({ id: action, label })),
    ...action_forms
      .filter((form) => form.prominence === 'primary')
      .map(({ fn_signature, label }) => ({ id: fn_signature, label })),
  ].map((form) => ({ ...form, tab: form.label.toLowerCase().replaceAll(' ', '-') }));
}
