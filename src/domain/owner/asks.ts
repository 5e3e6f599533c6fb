import { count } from '../../kernel/text.ts';
import type { View } from '../../ledger/rules.ts';
import { BRIEF, type Brief } from '../briefs/model.ts';
import { requirementsOf } from '../briefs/views.ts';
import { describeWriter, find, prefixOf } from '../kind.ts';
import { guidelineKindOf } from '../records/guidelines/model.ts';
import { UNIT } from '../work/model.ts';
import { unitsOfDelivery } from './brief-delivery.ts';
import { LESSON } from './lessons/model.ts';
import { QUESTION } from './questions/model.ts';
import { GO_AHEAD, subjectOf } from './trust/go-ahead-model.ts';
import { levelOf, MAY, stepUp, TRUST, trustOf } from './trust/model.ts';
import { askOfDelivery, askOfUnit } from './unit-asks.ts';
import type { Wording } from './wording.ts';

function askOfHaltedPlan(brief: Brief): Wording {
  const { id, title, score } = brief;
  const missing = requirementsOf(brief).flatMap(({ rating, quote }) => (rating === 'missing' ? `"${quote}"` : []));
  const again = `muster go ${id} --auto-fix`;
  return {
    ...{ kind: 'plan', id: `${id}:plan`, asks: 'Settle a plan that falls short', about: title },
    why:
      missing.length > 0
        ? `Nothing in the plan does what you asked for in ${missing.join(' and ')}.`
        : `The plan scored ${score?.value} out of 100 against what you asked for, and needs ${score?.threshold}.`,
    recommended: `A yes lets it be built with its gaps, and a no drops the brief. Better, have it planned again: ${again}`,
    command: again,
  };
}

function askOfGoAhead(record: string, view: View): Wording {
  const { asked } = find(view, GO_AHEAD, record);
  const id = subjectOf(record);
  const level = levelOf(view, asked?.profile);
  return {
    kind: 'go-ahead',
    id,
    asks: asked?.units ? 'Let agents build' : 'Let agents plan',
    about: prefixOf(id) === BRIEF.prefix ? find(view, BRIEF, id).title : find(view, UNIT, id).outcome,
    why: `Without asking you, agents here may only ${MAY[level]}.`,
    recommended: 'Say yes if you want it; a no drops it. You are asked again before anything is delivered.',
    command: `muster approve ${id}`,
  };
}

function askOfWidening(name: string, view: View): Wording {
  const offer = trustOf(view).offers.find(({ profile }) => profile.name === name);
  const level = levelOf(view, offer?.profile);
  const id = `${TRUST.prefix}:${name}`;
  return {
    kind: 'widening',
    id,
    asks: 'Widen trust',
    about: `Let the agent "${name}" ${MAY[stepUp(level) ?? level]} without asking you`,
    why: `It has ${count(offer?.wins.length ?? 0, 'delivered unit')} that passed their checks with no waiver, none known to be reverted.`,
    recommended: 'Say yes if you were content with those. A revert or a breach of policy ends delivery without asking.',
    command: `muster approve ${id}`,
  };
}

/** The words for one row tagged WAITING. */
export function describeWaiting({ id, sort }: { id: string; sort: string }, view: View): Wording {
  const ask = sort.slice(sort.indexOf(' ') + 1);
  const approve = `muster approve ${id}`;
  switch (prefixOf(id)) {
    case UNIT.prefix:
      return askOfUnit(find(view, UNIT, id), ask, view);
    case BRIEF.prefix: {
      const brief = find(view, BRIEF, id);
      return ask === 'plan'
        ? askOfHaltedPlan(brief)
        : askOfDelivery(id, brief.title, unitsOfDelivery(brief, view), view);
    }
    case GO_AHEAD.prefix:
      return askOfGoAhead(id, view);
    case TRUST.prefix:
      return askOfWidening(ask, view);
    case QUESTION.prefix: {
      const { text, why, recommended, asked } = find(view, QUESTION, id);
      return {
        ...{ kind: 'question', id, asks: 'Answer', about: text },
        why: why ?? `${describeWriter(asked)} asks.`,
        recommended: recommended ?? 'Answer in your own words.',
        command: `muster answer ${id} "<the answer>"`,
      };
    }
    case LESSON.prefix:
      return {
        ...{ kind: 'lesson', id, asks: 'Keep a lesson', about: find(view, LESSON, id).sent?.plain ?? '' },
        why: 'It touches what you set, so agents cannot adopt it themselves.',
        recommended: 'Keep it only if it is what you want. It guides agents, and permits nothing.',
        command: approve,
      };
  }
  const kind = guidelineKindOf(id);
  if (!kind) throw new Error(`Nothing words the inbox row of ${id}.`);
  const { supersedes, text, why, added } = find(view, kind, id);
  return {
    ...{ kind: 'replacement', id, asks: `Replace your ${kind.noun} ${supersedes}`, about: text },
    why: why ?? `${describeWriter(added)} proposes it.`,
    recommended: 'Yours stays in force until you say yes.',
    command: `muster ${kind.noun} confirm ${id}`,
  };
}
