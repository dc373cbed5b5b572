import type { Address } from 'viem';
import type { Connection } from '../../chain/connection.ts';
import { type Answer, answerOf } from '../../chain/query.ts';
import { describeToken, listedTokens, readTokens } from '../../chain/tokens.ts';
import type { Contract } from '../../contract/contract.ts';
import { ACCOUNT, type ViewSchema } from '../../schema/schema.ts';
import { readSnapshot, type Snapshot } from '../live/snapshot.ts';
import { compose, type Recipe } from './compose.ts';
import { type Facts, factOf } from './facts.ts';
import type { Subject } from './subject.ts';

/** Templates need two. Whatever a contract answers, it cannot keep its view from opening. */
const MAX_ROUNDS = 4;

/**
 * Makes the schema, reads what it asks for, and makes it again until it asks for nothing new. Each round reads the
 * values along with the facts and tokens, since those change how values are shown more often than which are read.
 */
export async function settle(
  connection: Connection,
  { chainId, address, abiSource }: Contract,
  { subject, recipe, account, ...given }: { subject: Subject; recipe: Recipe; facts: Facts; account?: Address },
): Promise<{ schema: ViewSchema; snapshot: Snapshot }> {
  const facts = { ...given.facts };
  const [[symbol], [decimals]] = [factOf(facts, 'symbol()', 'string'), factOf(facts, 'decimals()', 'uint256')];
  const own = describeToken(chainId, address, symbol, decimals);
  const tokens = [...listedTokens(chainId), ...(own ? [own] : [])];
  const asked = new Set([address]);
  let snapshot: Snapshot | undefined;

  for (let round = 1; ; round++) {
    const { schema, unread, nameable, wanted } = compose(subject, recipe, { facts, tokens });
    const lacksValues = Object.keys(schema.reads).some((id) => !snapshot?.answers[id]);
    const lacksFacts = Object.keys(wanted).length > 0;
    // Symbols alone are worth a second round, unless recovering the ABI has already cost one.
    const hasSpareRound = lacksValues || (round <= 2 && abiSource !== 'bytecode');
    const addresses = [...new Set([...unread, ...(hasSpareRound ? nameable : [])])].filter((one) => !asked.has(one));
    if (snapshot && (round > MAX_ROUNDS || !(lacksValues || lacksFacts || addresses.length > 0)))
      return { schema, snapshot: decodedFor(schema, snapshot) };

    // Facts go in a call of their own: old code fails a probe by burning all the gas that is left.
    const [learned, values, found] = await Promise.all([
      readTokens(connection, addresses),
      snapshot && !lacksValues ? snapshot : readSnapshot(connection, schema, { account }),
      lacksFacts ? readSnapshot(connection, { ...schema, reads: wanted }, {}) : undefined,
    ]);
    for (const one of addresses) asked.add(one);
    tokens.push(...learned);
    // A schema is cached and shown to any account, so nothing of this one's may shape it.
    for (const [id, answer] of Object.entries({ ...values.answers, ...found?.answers }))
      if (!id.includes(ACCOUNT) && (answer.ok || !facts[id])) facts[id] = answer;
    const isSameBlock = found?.block.number === values.block.number;
    snapshot = isSameBlock ? { ...values, answers: { ...found.answers, ...values.answers } } : values;
  }
}

/** An answer may have been asked for under a shorter layout than the schema ends up with. */
function decodedFor({ reads }: ViewSchema, snapshot: Snapshot): Snapshot {
  const answers = Object.entries(snapshot.answers).map(([id, answer]): [string, Answer] => {
    const read = reads[id];
    return [id, read && answer.ok ? answerOf(read, answer) : answer];
  });
  return { ...snapshot, answers: Object.fromEntries(answers) };
}
