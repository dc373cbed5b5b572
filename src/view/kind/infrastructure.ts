// The kinds that carry messages, prices and decisions, and the plumbing that belongs to no kind.
import type { Clues } from './clues.ts';
import { decisive, hint, typical } from './strength.ts';

export function bridge({ does, has, emits, asks, holdsFunds, isErc20 }: Clues): number {
  const crosses = does(
    'bridge* *AndBridge *Via*Bridge *crossChain* *(To|From)L[12] *swap(Out|Remote)* ' +
      'outboundTransfer* transferRemote ' +
      'depositForBurn* xcall sendTo*Chain',
  );
  const finalizes = does(
    'finalize*(Deposit|Withdrawal|InboundTransfer)* completeTransfer* proveWithdrawal* *relay(s|Tokens)',
  );
  const passesMessages = does(
    '(send|receive|relay|publish|process|enqueue|execute|retry|dispatch)*(Message|Msg|Payload)*',
  );
  const namesOtherChain = asks(
    '*(dst|dest|destination|to|target|src|source|origin|remote|recipient)(Chain|Domain|Network|Eid)*',
  );
  const knowsOtherSide = has(
    '*messenger *(in|out)box* *counterpart* l[12]*(Bridge|Token|Gateway)* *remote* ' +
      '(child|root)*(Chain|Token)* *localDomain',
  );
  const checksAttestations = has('*(relayer|signers|sigs|guardianSet|attester|mpc)* *requiredSignatures');
  const namesChain = asks('*chainId');
  // Pegged tokens are minted against signatures from the other side.
  const mintsOnProof = checksAttestations && does('mint') && does('burn');
  const logsCrossings = emits('*(Bridge|Relay|Message|CrossChain)* *(Deposit|Withdrawal)(Initiated|Finalized)');
  // A token that can travel between chains is still a token.
  if (isErc20 && !has('*liquidity')) return 0;
  return (
    decisive(crosses, crosses && (namesOtherChain || namesChain)) +
    typical(
      finalizes,
      passesMessages,
      namesOtherChain,
      namesChain && (checksAttestations || holdsFunds),
      mintsOnProof,
    ) +
    hint(
      knowsOtherSide,
      knowsOtherSide,
      checksAttestations,
      namesChain,
      logsCrossings,
      has('*bridge*'),
      has('*chain(Id)?s?'),
    )
  );
}

export function oracle({ does, has, movesFunds, isReadOnly }: Clues): number {
  const isFeed = has('latest(RoundData|Answer)');
  const answersPrices = has(
    '(get|fetch|latest|last|read|asset)*Prices?(Unsafe|*Usd*|InEth)? prices?(Of)? consult peek ' +
      '*twap getRate(To*)? *rateFor*',
  );
  const takesReports = does('(post|update|submit|push|report)*(Price|Value|Rate|Feed|Answer)s?* poke transmit');
  const keepsSources = has('*(feed|aggregator|reporter|heartbeat|stale|fallbackOracle)*');
  // Many contracts ask for prices. An oracle does nothing else.
  if (movesFunds) return 0;
  return decisive(isFeed) + typical(answersPrices) + hint(takesReports, keepsSources, isReadOnly && has('*price*'));
}

export function governance({ does, has }: Clues): number {
  const votes = does('(cast|submit)?Vote(For*|With*|By*)?');
  const proposes = does('propose (create|submit|new|add)(Proposal|Vote)*');
  const keepsProposals = has('*proposal*');
  const isTimelock = does('(queue|schedule)(Transaction|Batch|Action)?') && does('execute*');
  const countsVotes = has('*quorum* voting(Period|Delay) hasVoted getVote');
  return (
    decisive(votes && (proposes || keepsProposals), isTimelock) +
    typical(votes, proposes && keepsProposals) +
    hint(proposes, keepsProposals, countsVotes)
  );
}

/** These mention what they create, list or sell, and would otherwise be taken for it. */
export function other({ does, has, holdsFunds, movesFunds, isErc20, isReadOnly }: Clues): number {
  const creates = does('(create|deploy|clone|new)*(Pair|Pool|Vault|Market|Token|Gauge|Proxy|Clone|Wallet)');
  const isFactory = creates && !movesFunds && !does('vote');
  const isLens = isReadOnly && !has('*price* *rates? latest* totalSupply');
  const isAirdrop = has('isClaimed *merkleRoots?') && does('claim*') && !holdsFunds && !isErc20;
  const sellsNfts =
    has('*royalt* *erc721* *nft* *collection*') && does('*(order|bid|ask|listing|auction|offer)s?') && !has('ownerOf');
  const isWallet = has('getOwners') || does('validateUserOp');
  const vests = has('*(vested|releasable)*') && !isErc20;
  return decisive(isFactory, isLens, isWallet) + typical(isAirdrop, sellsNfts, vests);
}
