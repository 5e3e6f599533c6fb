import * as v from 'valibot';
import { ENTRY_POINTS, plan } from '../../domain/briefs/plan.ts';
import { line, name, prose } from '../../domain/fields.ts';
import { anyOf, proposedCriterion, upTo } from '../criteria.ts';

const MOST_UNITS = 100;

const cited = v.optional(v.strictObject({ answer: line, paths: anyOf(20, line), unsure: v.optional(line) }));

const unit = v.strictObject({
  key: name,
  outcome: line,
  notes: v.optional(prose),
  criteria: upTo(50, proposedCriterion),
  after: anyOf(MOST_UNITS, name),
  touches: anyOf(200, line),
  mayChange: anyOf(200, line),
  layer: v.optional(line),
  integration: v.optional(
    v.strictObject({ adds: v.picklist(ENTRY_POINTS), reached: cited, data: cited, services: cited }),
  ),
});

export const plannerAnswer = v.object({
  requirements: anyOf(500, v.strictObject({ quote: line, units: upTo(MOST_UNITS, name) })),
  units: anyOf(MOST_UNITS, unit),
  nonGoals: anyOf(100, line),
  assumptions: anyOf(100, plan.entries.assumptions.item),
  skippedLayers: anyOf(100, plan.entries.skippedLayers.item),
  harness: plan.entries.harness,
  cannotPlan: v.optional(line),
});

export type PlannerAnswer = v.InferOutput<typeof plannerAnswer>;
export type PlannedUnit = v.InferOutput<typeof unit>;
