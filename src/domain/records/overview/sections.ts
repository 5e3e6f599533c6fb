import { BRIEFS, type Brief, stageOf } from '../../briefs/model.ts';
import { describeWaiting } from '../../owner/asks.ts';
import { ownerSections } from '../../owner/sections.ts';
import { type Status, UNITS, type Unit, WAITING } from '../../work/model.ts';
import { nextStepFor } from '../../work/next-step.ts';
import { remarksOn, summaryOf } from '../../work/views.ts';
import { CONVENTION, DECISION, type Guideline, type GuidelineKind } from '../guidelines/model.ts';
import { fromTags, type Scope, type Section } from './section.ts';

function unitText(unit: Unit, { state, clip, isAbandoned }: Scope) {
  const summary = summaryOf(unit, state);
  const { status, holder } = summary;
  const remarks = remarksOn({ ...summary, holder: holder && clip(holder, 0.4) });
  const news = unit.block?.why ?? (status === 'stopped' ? unit.ending?.message : unit.report?.text);
  const stuck = status === 'stopped' || status === 'blocked';
  return [
    `${clip(unit.outcome)} (${status === 'next' || status === 'blocked' ? '' : `${status}; `}${remarks})`,
    news && clip(news, 0.6),
    unit.claim && isAbandoned(unit.claim) && 'Its run has died. Next: muster run',
    stuck && `Next: ${nextStepFor(unit)}`,
  ]
    .filter(Boolean)
    .join(' | ');
}

const withStatus = (...statuses: Status[]) => fromTags(statuses.map(UNITS.withStatus), unitText);

const inStatus = (status: Status, title: string): Section => ({
  name: status,
  title,
  share: 1,
  only: 'status',
  more: `muster work list --status ${status}`,
  ...withStatus(status),
});

const guidelines = (kind: GuidelineKind, title: string, share: number): Section => ({
  name: kind.all,
  title,
  share,
  only: 'context',
  more: `muster ${kind.noun} list`,
  ...fromTags<Guideline>(
    [kind.inForce],
    ({ text, why, confirmed }, { clip }) =>
      `(${confirmed ? 'confirmed' : 'proposed'}) ${clip(text, 1.5)}${why ? ` | Why: ${clip(why, 0.5)}` : ''}`,
    { reverse: true },
  ),
});

const waiting: Section = {
  name: 'waiting',
  title: 'Waiting on you',
  share: 2,
  more: 'muster inbox',
  total: (state) => state.count(WAITING),
  *rows({ state, limit, clip }) {
    for (const row of state.tagged(WAITING, { limit })) {
      const { asks, about, command } = describeWaiting(row, state);
      yield { id: row.id, text: `${asks}: ${clip(about)} | Owner: ${command}` };
    }
  },
};

const SECTIONS: Section[] = [
  ...ownerSections.filter(({ place }) => place === 'first'),
  waiting,
  {
    name: 'inProgress',
    title: 'Work in progress',
    share: 3,
    only: 'context',
    more: 'muster status',
    ...withStatus('active', 'proven', 'stopped', 'blocked'),
  },
  inStatus('active', 'Running'),
  inStatus('proven', 'Proven, not yet delivered'),
  inStatus('stopped', 'Stopped'),
  inStatus('blocked', 'Blocked'),
  {
    name: 'ready',
    title: 'Ready work',
    share: 3,
    more: 'muster work list --ready',
    ...fromTags([UNITS.ready], unitText),
  },
  {
    name: 'briefs',
    title: 'Briefs not yet begun',
    share: 1,
    more: 'muster brief list',
    ...fromTags<Brief>(
      [BRIEFS.unbegun],
      (brief, { state, clip }) => `${clip(brief.title)} (${stageOf(brief, state)}) | Next: muster go ${brief.id}`,
      { reverse: true },
    ),
  },
  guidelines(DECISION, 'Decisions in force', 3),
  guidelines(CONVENTION, 'Conventions', 2),
  ...ownerSections.filter(({ place }) => place === 'last'),
];

export const sectionsOf = (page: 'context' | 'status') => SECTIONS.filter(({ only = page }) => only === page);
