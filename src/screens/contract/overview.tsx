import { type ReactElement, type ReactNode, useState } from 'react';
import { readsOf } from '../../schema/evaluate.ts';
import type { DisplayField } from '../../schema/schema.ts';
import { useCommands } from '../../terminal/commands.ts';
import { Box, Text, useBreakpoint, useStage } from '../../terminal/primitives.tsx';
import { INK } from '../../terminal/theme.ts';
import { Button } from '../../terminal/widgets/button.tsx';
import { Pane } from '../../terminal/widgets/pane.tsx';
import { NO_ACCOUNT } from '../../view/live/snapshot.ts';
import { useView } from '../live/live.ts';
import { useSession } from '../session.ts';
import { DataTable } from './data-table.tsx';
import { EventTable } from './event-table.tsx';
import { FieldRow } from './field-row.tsx';

type Group = [title: string, fields: DisplayField[]];

/** Folded fields are revealed this many at a time, since an ABI can have thousands. */
const MORE_STEP = 120;
const COLUMN_WIDTH = 64;

/** The schema's fields, tables and feed. On an action's tab the form leads, and the figures stay beside it. */
export function Overview({ form }: { form?: ReactNode }): ReactElement {
  const { schema } = useView().view;
  const breakpoint = useBreakpoint();
  const chartHeight = useStage(({ rows }) => Math.max(7, Math.floor(rows / 3)));
  const [moreShown, setMoreShown] = useState(0);
  const folded = form ? [] : schema.display_fields.filter((field) => field.prominence === 'other');
  const toggleMore = (): void => setMoreShown(moreShown > 0 ? 0 : MORE_STEP);
  useCommands([
    folded.length > 0 && {
      title: 'Show or hide the other values',
      keys: ['m'],
      hint: moreShown > 0 ? 'less' : 'more',
      run: toggleMore,
    },
  ]);

  const groups = groupsOf(schema.display_fields.filter((field) => field.prominence !== 'other'));
  const [lead, ...rest] = groups;
  const hasChart = lead?.[1].some((field) => field.prominence === 'headline' && field.widget === 'Sparkline');
  const isTwoColumn =
    breakpoint === 'wide' && (form ? groups.length > 0 : schema.layout === 'TwoColumn' && rest.length > 0);
  const paneOf = (group: Group, height: number, grow?: number): ReactElement => (
    <GroupPane key={group[0]} {...{ group, grow }} chartHeight={height} />
  );
  // A lone pane of values would put each figure a screen's width from its label, so the events go beside it.
  const hasEventsBeside =
    breakpoint === 'wide' && !form && groups.length === 1 && !hasChart && schema.tables.length === 0;
  const events = <EventTable feed={schema.feed} lines={5} />;
  // Beside a form there is room only for the leading figure and the user's own.
  const aside = form ? groups.filter(([title], index) => index === 0 || title === 'Yours') : rest;

  return (
    <Box scroll grow={1}>
      {hasEventsBeside ? (
        <Box row gap={1} grow={1}>
          <Box grow={1}>{lead && paneOf(lead, 0, 1)}</Box>
          <Box grow={1}>{events}</Box>
        </Box>
      ) : isTwoColumn ? (
        <Box row gap={1}>
          <Box grow={form ? 5 : hasChart ? 3 : 1}>{form ?? (lead && paneOf(lead, chartHeight, 1))}</Box>
          <Box grow={form ? 4 : hasChart ? 2 : 1}>
            {aside.map((group, index) =>
              paneOf(group, chartHeight - 5, index === (form && hasChart ? 0 : aside.length - 1) ? 1 : undefined),
            )}
          </Box>
        </Box>
      ) : (
        <>
          {form ?? (lead && paneOf(lead, 7))}
          {chunksOf(aside, breakpoint === 'phone' ? 1 : 2).map((pair) => (
            <Box key={pair[0]?.[0]} row gap={1}>
              {pair.map((group) => paneOf(group, 0, 1))}
            </Box>
          ))}
        </>
      )}
      {groups.length === 0 && !form && (
        <Pane title="Values" padY={1}>
          <Text wrap>This contract has no values to show without arguments. Its functions are under Functions.</Text>
        </Pane>
      )}
      {!form && schema.notes.map((note) => <Text key={note} wrap padX={1} color={INK.warning}>{`! ${note}`}</Text>)}
      {schema.tables.map((table) => (
        <DataTable key={table.id} table={table} />
      ))}
      {moreShown > 0 && (
        <MorePane fields={folded} count={moreShown} onMore={() => setMoreShown(moreShown + MORE_STEP)} />
      )}
      {!hasEventsBeside && events}
      {folded.length > 0 && moreShown === 0 && (
        <Text
          role="button"
          label="More"
          padX={1}
          onActivate={toggleMore}
        >{`▸ More: ${folded.length} other ${folded.length === 1 ? 'value' : 'values'}`}</Text>
      )}
    </Box>
  );
}

function GroupPane({
  group: [title, fields],
  chartHeight,
  grow,
}: {
  group: Group;
  chartHeight: number;
  grow?: number;
}): ReactElement {
  const { snapshot, staleReason } = useView();
  const { chooseAccount } = useSession();
  const isPhone = useBreakpoint() === 'phone';
  const lacksAccount = ({ value }: DisplayField): boolean =>
    readsOf(value).some((id) => snapshot.answers[id]?.ok === false && snapshot.answers[id].reason === NO_ACCOUNT);
  return (
    <Pane title={title} note={staleReason && '░ stale'} grow={grow} padX={isPhone ? 1 : 2} padY={isPhone ? 0 : 1}>
      {fields.every(lacksAccount) ? (
        <Box row>
          <Button onPress={chooseAccount}>Connect or watch an account</Button>
        </Box>
      ) : (
        fields.map((field) => <FieldRow key={field.id} field={field} chartHeight={chartHeight} />)
      )}
    </Pane>
  );
}

function MorePane({ fields, count, onMore }: { fields: DisplayField[]; count: number; onMore(): void }): ReactElement {
  const columns = useStage((state) => Math.max(1, Math.floor(state.columns / COLUMN_WIDTH)));
  const shown = fields.slice(0, count);
  const stacks = chunksOf(shown, Math.ceil(shown.length / columns));
  return (
    <Pane title="More" padX={2} grabsFocus>
      <Box row gap={4}>
        {stacks.map((stack, index) => (
          <Box key={stack[0]?.id ?? index} grow={1}>
            {stack.map((field) => (
              <FieldRow key={field.id} field={field} />
            ))}
          </Box>
        ))}
      </Box>
      {fields.length > count && <Button onPress={onMore}>{`Show more of the ${fields.length - count} left`}</Button>}
    </Pane>
  );
}

function groupsOf(fields: readonly DisplayField[]): Group[] {
  const groups = new Map<string, DisplayField[]>();
  for (const field of fields) groups.set(field.group, [...(groups.get(field.group) ?? []), field]);
  return [...groups];
}

function chunksOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}
