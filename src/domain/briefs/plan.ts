import * as v from 'valibot';
import { line, listOf, name, objectId, whole } from '../fields.ts';

const FLAG_KINDS = ['assumption', 'risk', 'gap'] as const;
export const RATINGS = ['full', 'partial', 'missing'] as const;
export const ENTRY_POINTS = ['page', 'route', 'command'] as const;
export const INTEGRATION_QUESTIONS = ['reached', 'data', 'services'] as const;
export const POST_KINDS = ['blog', 'linkedin', 'x'] as const;

/** Something that the brief leaves open, as f1..fN. */
export const flag = v.object({ id: name, kind: v.picklist(FLAG_KINDS), text: line, question: line, suggestion: line });

const integrationAnswer = v.optional(v.object({ answer: line, paths: listOf(line), unsure: v.optional(line) }));

export const plan = v.object({
  /** Counts the brief's plans, from 1. */
  number: whole,
  /** The brief's `basis` when it was planned. */
  basis: whole,
  /** What the planner read. */
  commit: objectId,
  units: listOf(name),
  /** r1..rN, each with the units that serve it. */
  requirements: listOf(v.object({ id: name, quote: line, units: listOf(name) })),
  nonGoals: listOf(line),
  assumptions: listOf(v.object({ flag: v.optional(name), text: line })),
  skippedLayers: listOf(v.object({ layer: line, why: line })),
  integrations: listOf(
    v.object({
      unit: name,
      adds: v.picklist(ENTRY_POINTS),
      reached: integrationAnswer,
      data: integrationAnswer,
      services: integrationAnswer,
    }),
  ),
  /** What muster.yaml should say once the plan has created a test harness. */
  harness: v.optional(v.object({ setup: v.optional(line), suite: line })),
});

const rated = { rating: v.picklist(RATINGS), why: v.optional(line) };

/** What the scorer found. */
export const judgement = v.object({
  ratings: listOf(v.object({ requirement: name, ...rated })),
  /** Requirements of the brief that the planner did not list. */
  overlooked: listOf(v.object({ quote: line, units: listOf(name), ...rated })),
  /** Units that add a page, route or command, whether or not the planner said so. */
  entryPoints: listOf(name),
  /** Passages that no requirement quotes, and that the scorer took for background. */
  unquoted: listOf(line),
});

export type Flag = v.InferOutput<typeof flag>;
export type Plan = v.InferOutput<typeof plan>;
export type Judgement = v.InferOutput<typeof judgement>;
export type PostKind = (typeof POST_KINDS)[number];
