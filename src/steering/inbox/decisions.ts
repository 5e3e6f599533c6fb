import { dropBrief } from '../../domain/briefs/drop.ts';
import { BRIEF } from '../../domain/briefs/model.ts';
import { scoreForced } from '../../domain/briefs/plan-events.ts';
import { deliveryRejected } from '../../domain/delivery/events.ts';
import { find } from '../../domain/kind.ts';
import { digestOfLesson, lessonKept, lessonRetired } from '../../domain/owner/lessons/events.ts';
import { LESSON } from '../../domain/owner/lessons/model.ts';
import type { Question } from '../../domain/owner/questions/model.ts';
import { basisOf, trustWidened, wideningDeclined } from '../../domain/owner/trust/events.ts';
import { goAheadRefused, stillAsked } from '../../domain/owner/trust/go-ahead.ts';
import { GO_AHEAD } from '../../domain/owner/trust/go-ahead-model.ts';
import { levelOf, type Profile, stepUp, trustOf } from '../../domain/owner/trust/model.ts';
import { confirmGuideline } from '../../domain/records/guidelines/drafts.ts';
import { GUIDELINE_EVENTS } from '../../domain/records/guidelines/events.ts';
import { DECISION, guidelineKindOf } from '../../domain/records/guidelines/model.ts';
import { unitResumed } from '../../domain/running/events.ts';
import { cover, declared } from '../../domain/work/criteria-events.ts';
import { unitAccepted, unitRetired } from '../../domain/work/events.ts';
import { UNIT, UNITS } from '../../domain/work/model.ts';
import { Refusal } from '../../kernel/refusal.ts';
import type { Draft } from '../../ledger/event.ts';
import type { Reader } from '../../ledger/reader.ts';
import type { View } from '../../ledger/rules.ts';
import { goAheadFor } from '../../runner/go-ahead.ts';
import { answerDrafts } from './answers.ts';
import { nothingAsked } from './find.ts';
import { askOf, type Item, offerOf, type Row } from './items.ts';

const MORE_ATTEMPTS = 2;

export function widening(profile: Profile, wins: string[], view: View) {
  const to = stepUp(levelOf(view, profile));
  if (!to) throw new Refusal('widest', `${profile.name} is at execute, and there is no wider level.`, ['muster trust']);
  return trustWidened('trust', { profile, to, wins, basis: basisOf(trustOf(view)) });
}

interface Case {
  row: Row;
  item: Item;
  state: Reader;
  why?: string | undefined;
}

interface Decided {
  drafts: Draft[];
  /** What came of it, in words. */
  said: string;
  next?: string;
}

function offerIn({ row, state, item }: Case) {
  const offer = offerOf(row, state);
  if (!offer) throw nothingAsked(item.id);
  return offer;
}

/** Deliveries and exemptions are not here, since a yes to those runs the gate. */
export function sayYes(asked: Case): Decided {
  const { row, item, state, why } = asked;
  const { subject } = item;
  switch (item.kind) {
    case 'proposal':
      return { drafts: [unitAccepted(subject, {})], said: 'Accepted', next: `muster run ${subject}` };
    case 'criterion': {
      const unit = find(state, UNIT, subject);
      return {
        drafts: [cover(unit, declared(unit, askOf(row)), why ?? 'Confirmed by the owner.')],
        said: 'Confirmed',
        next: unit.provenOrder && 'muster inbox',
      };
    }
    case 'plan': {
      const score = find(state, BRIEF, subject).score?.event ?? '';
      return { drafts: [scoreForced(subject, { score })], said: 'Forced past its score', next: `muster go ${subject}` };
    }
    case 'stopped': {
      const attempts = find(state, UNIT, subject).ending?.reason === 'attempts-exhausted' ? MORE_ATTEMPTS : 0;
      return { drafts: [unitResumed(subject, { attempts })], said: 'Reopened', next: `muster run ${subject}` };
    }
    case 'go-ahead': {
      const drafts = [goAheadFor(subject, stillAsked(find(state, GO_AHEAD, row.id), state), state)];
      return { drafts, said: 'It may go ahead', next: `muster ${subject.startsWith('b-') ? 'go' : 'run'} ${subject}` };
    }
    case 'lesson':
      return { drafts: [lessonKept(subject, { shown: digestOfLesson(find(state, LESSON, subject)) })], said: 'Kept' };
    case 'widening': {
      const { profile, wins } = offerIn(asked);
      // What is proven already leaves the inbox, and it takes a run to deliver it.
      const next = state.count(UNITS.withStatus('proven')) > 0 ? 'muster run' : undefined;
      return { drafts: [widening(profile, wins, state)], said: 'Widened', next };
    }
    case 'replacement': {
      const kind = guidelineKindOf(subject) ?? DECISION;
      return { drafts: confirmGuideline(kind, find(state, kind, subject), state), said: 'Replaced' };
    }
    case 'question': {
      const recommended = state.get<Question>(subject)?.recommended;
      if (!recommended)
        throw new Refusal('needs-answer', `${item.id} is a question, and a yes does not answer it.`, [item.command]);
      return { drafts: answerDrafts(item.about, recommended, state), said: `Answered "${recommended}"` };
    }
    default:
      throw new Refusal('changed-since-shown', `${item.id} has changed meanwhile.`, ['muster inbox']);
  }
}

export function sayNo(asked: Case): Decided {
  const { row, item, state, why } = asked;
  const { subject } = item;
  const no = why ? `The owner said no: ${why}` : 'The owner said no.';
  switch (item.kind) {
    case 'proposal':
    case 'stopped':
      return { drafts: [unitRetired(subject, { why: no })], said: 'Dropped' };
    case 'criterion': {
      const { provenOrder, work } = find(state, UNIT, subject);
      if (!provenOrder || !work)
        throw new Refusal('not-proven', `${subject} is not built yet, so there is nothing to send back.`, [
          `muster run ${subject}`,
        ]);
      const sent = deliveryRejected(subject, {
        commit: work.commit,
        why: `Not met: ${item.about} ${why ?? ''}`.trim(),
      });
      return { drafts: [sent], said: 'Sent back', next: `muster run ${subject}` };
    }
    case 'plan':
      return { drafts: dropBrief(subject, no, state), said: 'Dropped' };
    case 'go-ahead': {
      const dropped = subject.startsWith('b-') ? dropBrief(subject, no, state) : [unitRetired(subject, { why: no })];
      return { drafts: [goAheadRefused(row.id, { why }), ...dropped], said: 'Dropped' };
    }
    case 'lesson':
      return { drafts: [lessonRetired(subject, { why: no })], said: 'Retired' };
    case 'widening':
      return { drafts: [wideningDeclined('trust', { profile: offerIn(asked).profile, why })], said: 'Not widened' };
    case 'replacement': {
      const { retired } = GUIDELINE_EVENTS[(guidelineKindOf(subject) ?? DECISION).noun];
      return { drafts: [retired(subject, { why: no })], said: 'Not replaced' };
    }
    case 'question':
      return { drafts: answerDrafts(item.about, `No. ${why ?? ''}`.trim(), state), said: 'Answered no' };
    default:
      throw new Refusal('changed-since-shown', `${item.id} has changed meanwhile.`, ['muster inbox']);
  }
}
