import type { Brief } from '../domain/briefs/model.ts';
import { isFinished } from '../domain/briefs/model.ts';
import { readable } from '../domain/briefs/views.ts';
import { documentsText, lessonsFor, lessonsText } from '../domain/owner/prompting.ts';
import { guidanceFor } from '../domain/records/guidance.ts';
import { commandsOf, labelOf } from '../domain/work/coverage.ts';
import type { Criterion, Unit } from '../domain/work/model.ts';
import { fenced, fillTemplate } from '../kernel/text.ts';
import type { Reader } from '../ledger/reader.ts';
import type { View } from '../ledger/rules.ts';
import briefTemplate from './prompts/brief.md?raw';

export const asJson = (value: unknown) => fenced(JSON.stringify(value, null, 1), 'json');

export const section = (title: string, body: string | false) => (body ? `## ${title}\n\n${body.trim()}` : '');

export const paragraphs = (...parts: (string | false | undefined)[]) =>
  parts.flatMap((part) => (part ? part.trim() : [])).join('\n\n');

/** The brief as a prompt gives it. With `state`, what the project has settled follows. */
export const briefSection = ({ text, title, answers }: Brief, state?: Reader) =>
  paragraphs(
    fillTemplate(briefTemplate, { text: fenced(readable(text), 'text') }),
    section(
      'Answers given about the brief',
      answers.length > 0 && asJson(answers.map(({ question, text }) => ({ question, answer: text }))),
    ),
    state && section('What this project has settled', guidanceFor(state, title)),
    state && section('Documents', documentsText(state, title)),
    state && section('Lessons', lessonsText(lessonsFor(state, 'planner', title))),
  );

/** How agents name a unit. */
export const keyOf = (unit: Unit) => unit.key ?? unit.id;

const commandOf = (criterion: Criterion, wanted: 'check' | 'guard') =>
  commandsOf(criterion)
    .flatMap(({ kind, command }) => (kind === wanted ? command : []))
    .join(' && ') || undefined;

/** A unit as a prompt gives it. Holdouts stay out. */
export const unitForPrompt = (unit: Unit, view: View) => ({
  key: keyOf(unit),
  finished: isFinished(unit) || undefined,
  outcome: unit.outcome,
  notes: unit.notes,
  layer: unit.layer,
  after: unit.after.flatMap((id) => view.get<Unit>(id) ?? []).flatMap((other) => (other.retired ? [] : keyOf(other))),
  touches: unit.touches,
  mayChange: unit.mayChange,
  criteria: unit.criteria.map((criterion) => ({
    id: labelOf(unit, criterion),
    text: criterion.text,
    check: commandOf(criterion, 'check'),
    guard: commandOf(criterion, 'guard'),
    forPerson: criterion.owner && true,
  })),
});
