import { approvalNotes } from '../../domain/briefs/views.ts';
import { find, prefixOf } from '../../domain/kind.ts';
import { describeWaiting } from '../../domain/owner/asks.ts';
import { LESSON, lessonView } from '../../domain/owner/lessons/model.ts';
import { QUESTION } from '../../domain/owner/questions/model.ts';
import { digestToSign, stillAsked } from '../../domain/owner/trust/go-ahead.ts';
import { GO_AHEAD } from '../../domain/owner/trust/go-ahead-model.ts';
import { levelOf, stepUp, TRUST, trustOf } from '../../domain/owner/trust/model.ts';
import type { Wording } from '../../domain/owner/wording.ts';
import type { Guideline } from '../../domain/records/guidelines/model.ts';
import { describeCriterion } from '../../domain/work/coverage.ts';
import { BRIEF_OF_UNIT, isClosed, UNIT, UNITS, type Unit } from '../../domain/work/model.ts';
import { termsOf } from '../../domain/work/terms.ts';
import { digestOf } from '../../kernel/digest.ts';
import { shellWord } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';
import { remarksForOwner, shownDigest } from '../../runner/delivery/approval.ts';
import { unitsToDeliver } from './deliveries.ts';

export interface Row {
  id: string;
  sort: string;
}

export const askOf = ({ sort }: Row) => sort.slice(sort.indexOf(' ') + 1);

const subjectIn = (id: string) => id.split(':')[0] ?? id;

export const offerOf = (row: Row, state: Reader) =>
  trustOf(state).offers.find(({ profile }) => profile.name === askOf(row));

/** The open units that a row is directly about. */
export function unitsOfRow({ id }: Row, state: Reader) {
  const ids = {
    [UNIT.prefix]: () => [id],
    [BRIEF_OF_UNIT.prefix]: () => state.tagged(UNITS.ofBrief(id)).map((row) => row.id),
    [QUESTION.prefix]: () => find(state, QUESTION, id).units,
    [GO_AHEAD.prefix]: () => find(state, GO_AHEAD, id).asked?.units ?? [],
  }[prefixOf(id)];
  return (ids?.() ?? []).flatMap((each) => state.get<Unit>(each) ?? []).filter((unit) => !isClosed(unit));
}

const unitView = (unit: Unit) => ({
  id: unit.id,
  outcome: unit.outcome,
  criteria: unit.criteria.map((criterion) => describeCriterion(unit, criterion)),
  notes: remarksForOwner(unit),
  commit: unit.work?.commit,
  terms: termsOf(unit),
});

/** All that lies behind an item's plain words. A yes is bound to it. */
function detailOf(row: Row, { kind, id }: Wording, units: Unit[], state: Reader) {
  const isBrief = prefixOf(id) === BRIEF_OF_UNIT.prefix;
  const offer = kind === 'widening' ? offerOf(row, state) : undefined;
  return {
    units: units.map(unitView),
    notes: isBrief ? approvalNotes(state, subjectIn(id)) : [],
    options: prefixOf(id) === QUESTION.prefix ? find(state, QUESTION, id).options : undefined,
    paths: kind === 'exemption' ? units[0]?.request?.paths : undefined,
    lesson: kind === 'lesson' ? lessonView(find(state, LESSON, id)) : undefined,
    replaces:
      kind === 'replacement' ? state.get<Guideline>(state.get<Guideline>(id)?.supersedes ?? '')?.text : undefined,
    signs:
      kind === 'go-ahead'
        ? stillAsked(find(state, GO_AHEAD, row.id), state).map((each) => digestToSign(each, state))
        : undefined,
    widening: offer && {
      profile: offer.profile,
      to: stepUp(levelOf(state, offer.profile)),
      wins: offer.wins.map((win) => ({ id: win, outcome: state.get<Unit>(win)?.outcome })),
    },
  };
}

function readCommand(subject: string) {
  if (subject === TRUST.prefix) return 'muster trust';
  const noun = { [BRIEF_OF_UNIT.prefix]: 'brief ', [LESSON.prefix]: 'knowledge ' }[prefixOf(subject)];
  return `muster ${noun ?? ''}show ${subject}`;
}

export function itemOf(row: Row, state: Reader) {
  const wording = describeWaiting(row, state);
  const { kind, id, asks, about, why, recommended } = wording;
  const named = unitsOfRow(row, state);
  const delivered = kind === 'delivery' ? unitsToDeliver(named, state) : [];
  const detail = detailOf(row, wording, delivered.length > 0 ? delivered : named, state);
  const shown =
    kind === 'delivery' ? shownDigest(delivered) : digestOf({ kind, id, about, why, recommended, detail }).slice(0, 12);
  const typed = (verb: string, rest = '') => `muster ${verb} ${shellWord(id)}${rest} --shown ${shown}`;
  const subject = subjectIn(id);
  const hasDiff = kind === 'delivery' || kind === 'exemption' || (kind === 'criterion' && named[0]?.provenOrder);
  return {
    ...{ id, kind, subject, asks, about, why, recommended, shown, detail },
    command: kind === 'question' ? typed('answer', ' "<the answer>"') : typed('approve'),
    reject: typed('reject', ' --why "<reason>"'),
    read: hasDiff ? `muster proof ${subject} --diff` : readCommand(subject),
  };
}

export type Item = ReturnType<typeof itemOf>;
