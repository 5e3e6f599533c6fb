import * as v from 'valibot';
import { line } from '../../domain/fields.ts';
import { lessonAccepted, lessonAdded, lessonRetired, sendLesson } from '../../domain/owner/lessons/events.ts';
import { LESSON, LESSON_KINDS, LESSONS, type Lesson, SCOPES } from '../../domain/owner/lessons/model.ts';
import type { Unit } from '../../domain/work/model.ts';
import { randomId } from '../../kernel/ids.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { clip, lastPart, oneLine } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';
import { asJson } from '../../planning/briefing.ts';
import { anyOf, upTo } from '../../planning/criteria.ts';
import type { Decision } from '../../project/context.ts';
import type { Site } from '../../site/site.ts';
import { askSupervisor } from '../ask-supervisor.ts';
import template from '../prompts/lessons.md?raw';
import { draftLessons } from './retro.ts';
import { endingsOf, type Setback, setbacksOf } from './setbacks.ts';

const MOST_SHOWN = 30;
/** After one of these, another call would fail too, or spend what is not there. */
const NO_MORE_CALLS = ['budget-exhausted', 'rate-limited', 'missing-creds'];

const schema = v.object({
  accept: anyOf(MOST_SHOWN, line),
  retire: anyOf(2 * MOST_SHOWN, v.object({ id: line, why: line })),
  add: anyOf(
    5,
    v.object({
      summary: line,
      kind: v.picklist(LESSON_KINDS),
      scope: v.picklist(SCOPES),
      cites: upTo(20, line),
      plain: v.optional(line),
      upstream: v.optional(v.boolean()),
    }),
  ),
});

const lessonsWith = (status: 'suggested' | 'accepted' | 'sent' | 'retired', state: Reader) =>
  state.list<Lesson>(LESSONS.withStatus(status), { limit: MOST_SHOWN, reverse: true });

function evidence(setbacks: Setback[], state: Reader) {
  const listed = (lessons: Lesson[]) =>
    asJson(
      lessons.map(({ id, scope, summary, retired }) => ({ id, scope, summary: clip(summary, 600), why: retired?.why })),
    );
  const cases = setbacks.slice(0, MOST_SHOWN).map(({ event, unit, code, message, output }) => {
    const { outcome = '', provenOrder, report } = state.get<Unit>(unit) ?? {};
    return {
      ...{ event, unit, task: oneLine(outcome, 200), code, message: clip(message, 600) },
      output: output && lastPart(output, 1000),
      passedLater: !!provenOrder,
      lastReport: report && clip(report.text, 400),
    };
  });
  return {
    setbacks: asJson(cases),
    waiting: listed(lessonsWith('suggested', state)),
    accepted: listed(lessonsWith('accepted', state)),
    settled: listed([...lessonsWith('sent', state), ...lessonsWith('retired', state)]),
  };
}

function rulingsOf({ accept, retire, add }: v.InferOutput<typeof schema>) {
  const added = add.map(({ plain, ...content }): [string, Decision] => {
    const id = randomId(LESSON.prefix);
    return [
      `${plain ? 'sent the owner' : 'added'} ${id}: ${oneLine(content.summary, 200)}`,
      (state) => [
        lessonAdded(id, { ...content, toSend: !!plain }),
        ...(plain ? sendLesson(id, content, plain, state) : [lessonAccepted(id, {})]),
      ],
    ];
  });
  return [
    ...retire.map(({ id, why }): [string, Decision] => [`retired ${id}`, [lessonRetired(id, { why })]]),
    ...accept.map((id): [string, Decision] => [`accepted ${id}`, [lessonAccepted(id, {})]]),
    ...added,
  ];
}

async function supervise(site: Site, setbacks: Setback[]) {
  const { context } = site;
  const { state } = await context.record(draftLessons);
  const request = { doing: 'drawing lessons', template, values: evidence(setbacks, state), schema, tries: 2 };
  const { answer, actor } = await askSupervisor(site, { ...request, silence: { accept: [], retire: [], add: [] } });
  // Each is judged alone, by the rules that hold for any agent.
  for (const [words, decision] of rulingsOf(answer))
    await context.record(decision, actor).then(
      () => context.session.say(`Supervisor: ${words}`),
      (error) => {
        if (!(error instanceof Refusal)) throw error;
        context.session.say(`Supervisor: one ruling was refused. ${error.message}`);
      },
    );
}

/** Runs `work`. If anything failed or was repaired in it, the supervisor then draws lessons; its own failure changes nothing. */
export async function learningFrom<Result>(site: Site, work: () => Promise<Result>) {
  const { context, config, signal } = site;
  const since = (await context.read()).length;
  const result = await work();
  const state = await context.read();
  const setbacks = setbacksOf(state, since);
  if (!config.supervise || signal.aborted || setbacks.length === 0) return result;
  if (endingsOf(state, since).some(({ reason }) => NO_MORE_CALLS.includes(reason))) return result;
  await supervise(site, setbacks).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    context.session.say(`No lessons were drawn. ${oneLine(error.message, 300)} To draw them yourself: muster orient`);
  });
  return result;
}
