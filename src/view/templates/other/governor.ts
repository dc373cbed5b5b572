import type { Address } from 'viem';
import { choose, div, first } from '../../../schema/expr.ts';
import { shortAddress } from '../../../schema/format.ts';
import { ACCOUNT, type Expr, type Unit } from '../../../schema/schema.ts';
import type { SchemaDraft } from '../../generate/draft.ts';
import { ADDRESS, addFeed, addTable, DATE, field, figure, PERCENT, RAW, TEXT } from '../kit/fields.ts';
import { addTab, oneOf } from '../kit/params.ts';
import { addressFrom, getterOf, indexes, named, number, numberFact, textFact } from '../kit/reads.ts';
import { inToken } from '../parts.ts';

/** Compound's and OpenZeppelin's governors agree on these. Forks add their own after them. */
const STATES = ['Pending', 'Active', 'Cancelled', 'Defeated', 'Succeeded', 'Queued', 'Expired', 'Executed'];
const SUPPORT = ['Against', 'For', 'Abstain'];
const [PROPOSALS, DETAILS] = ['proposals(uint256)', 'proposalDetailsAt(uint256)'];
const LISTED_PROPOSALS = 6;
const MAX_TITLE_LENGTH = 32;
const ID: Unit = { format: 'Id' };

export function governorTemplate(draft: SchemaDraft): void {
  const token = addressFrom(draft, 'token comp uni gtc nouns');
  // Votes that are NFTs have no decimals, and are counted as they are.
  const votes = draft.token(token) || !draft.has('nouns()') ? inToken(token) : RAW;
  const clock = clockOf(draft);
  const [numerator, denominator] = [number(draft, 'quorumNumerator'), number(draft, 'quorumDenominator')];

  draft.schema.title = textFact(draft, 'name()')?.trim().slice(0, MAX_TITLE_LENGTH) || draft.schema.title;
  draft.group('Governance', [
    field('proposals', 'Proposals', number(draft, 'proposalCount'), RAW),
    field('quorum', 'Quorum', number(draft, 'quorumVotes'), votes) ??
      field('quorum', 'Quorum', recentQuorum(draft), votes, {
        note: 'For a vote that opened just before this view did.',
      }) ??
      field('quorum', 'Quorum', numerator && denominator && div(numerator, denominator), {
        ...PERCENT,
        suffix: 'of supply',
      }),
    field('threshold', 'Needed to propose', number(draft, 'proposalThreshold'), votes),
    field('voting_delay', 'Voting delay', number(draft, 'votingDelay'), clock),
    field('voting_period', 'Voting period', number(draft, 'votingPeriod'), clock),
  ]);
  if (token) addPosition(draft, token, votes);
  addProposals(draft, votes, clock);
  // Events reach back only so far, and would seem to deny the older proposals in the table.
  if (draft.schema.tables.length === 0)
    addFeed(
      draft,
      'Recent proposals',
      /^ProposalCreated\(uint256,address,address\[\],uint256\[\],string\[\],bytes\[\],uint256,uint256,string\)/,
      [
        ['ID', 0, ID],
        ['Proposer', 1, ADDRESS],
        ['Description', 8, TEXT],
      ],
    );
  draft.event('VoteCast(address,uint256,uint8,uint256,string)', { 1: ID, 3: votes });
  draft.event('VoteCast(address,uint256,bool,uint256)', { 1: ID, 3: votes });
  draft.query('quorum(uint256)', [], votes);
  draft.query('getVotes(address,uint256)', [], votes);

  const proposal = { label: 'Proposal ID', meaning: { format: 'raw', evidence: 'template' } } as const;
  const isBravo = !draft.has('COUNTING_MODE()') || /support=bravo/.test(textFact(draft, 'COUNTING_MODE()') ?? '');
  const choices = isBravo ? SUPPORT.map((label, index) => ({ label, value: String(index) })) : [];
  // Nothing is chosen to begin with: a vote cannot be taken back.
  const support = oneOf('Vote', choices, -1);
  addTab(draft, 'Vote', {
    'castVote(uint256,uint8)': [proposal, support],
    'castVote(uint256,bool)': [proposal, { label: 'In favour' }],
    'castVoteWithReason(uint256,uint8,string)': [proposal, support],
  });
}

/** `quorum` takes a moment in the past, by the governor's own clock. */
function recentQuorum(draft: SchemaDraft): Expr | undefined {
  const moment = draft.has('quorum(uint256)') && numberFact(draft, getterOf(draft, 'clock'));
  return moment ? draft.own('quorum(uint256)', String(moment - 1n)) : undefined;
}

/** Seconds or blocks, as the governor says (ERC-6372) or as its event names them. Otherwise a bare number. */
function clockOf(draft: SchemaDraft): Unit {
  const mode = textFact(draft, 'CLOCK_MODE()');
  if (mode?.includes('mode=timestamp')) return { format: 'Duration' };
  const namesBlocks = draft.schema.events.some(({ params }) => params.some(({ name }) => name === 'startBlock'));
  return (mode ? mode.includes('mode=blocknumber') : namesBlocks) ? { ...RAW, suffix: 'blocks' } : RAW;
}

function addPosition(draft: SchemaDraft, to: Address, votes: Unit): void {
  const ask = (name: string, returns = 'uint256'): Expr =>
    draft.read({ to, fn: `${name}(address)`, returns, args: [ACCOUNT] });
  draft.group('Yours', [
    field('your_votes', 'Votes', first(ask('getVotes'), ask('getCurrentVotes')), votes, {
      note: 'Delegated to you now. A proposal counts the votes that you had when its voting opened.',
    }),
    field('wallet', 'In wallet', ask('balanceOf'), votes),
    field('delegate', 'Delegated to', ask('delegates', 'address'), ADDRESS),
  ]);
}

/** Compound's governors number their proposals. OpenZeppelin's hash them, and only some keep a list of the hashes. */
function latestIds(draft: SchemaDraft): string[] {
  const count = numberFact(draft, getterOf(draft, 'proposalCount')) ?? 0n;
  return indexes(count, LISTED_PROPOSALS).flatMap((back) => {
    const ordinal = count - BigInt(back);
    if (!draft.has(DETAILS)) return draft.has(PROPOSALS) ? String(ordinal) : [];
    return draft.fact({ fn: DETAILS, returns: 'uint256', args: [String(ordinal - 1n)] }).map(String);
  });
}

function addProposals(draft: SchemaDraft, votes: Unit, clock: Unit): void {
  const key = draft.schema.action_forms.find((form) => form.fn_name === 'castVote')?.params[0]?.name || '[0]';
  const rows = latestIds(draft).map((id) => ({
    id,
    label: id.length > 12 ? shortAddress(id) : id,
    preset: { [key]: id },
  }));
  const states = STATES.map((text) => ({ text }));
  const part = (name: RegExp, id: string): Expr | undefined =>
    named(draft, 'proposalVotes(uint256)', name, id) ?? named(draft, PROPOSALS, name, id);
  const deadline = clock.format === 'Duration' ? getterOf(draft, 'proposalDeadline', 'uint256') : undefined;
  addTable(draft, { id: 'proposals', title: 'Latest proposals', row_heading: 'ID' }, rows, [
    { id: 'state', label: 'State', cell: ({ id }) => figure(choose(draft.own('state(uint256)', id), ...states), TEXT) },
    { id: 'for', label: 'For', cell: ({ id }) => figure(part(/^forVotes$/, id), votes) },
    { id: 'against', label: 'Against', cell: ({ id }) => figure(part(/^againstVotes$/, id), votes) },
    {
      id: 'deadline',
      label: 'Voting ends',
      cell: ({ id }) => figure(deadline ? draft.own(deadline, id) : undefined, DATE),
    },
  ]);
}
