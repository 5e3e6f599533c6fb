import { type Brief, currentPlan, openFlags } from '../../domain/briefs/model.ts';
import { gapsOf } from '../../domain/briefs/views.ts';
import type { Unit } from '../../domain/work/model.ts';
import { holdsTests } from '../../gate/test-files.ts';
import type { Config } from '../../host/config/schema.ts';
import { fenced, fillTemplate } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';
import { asJson, briefSection, keyOf, paragraphs, section, unitForPrompt } from '../briefing.ts';
import template from '../prompts/planner.md?raw';
import again from '../prompts/planner-again.md?raw';
import flagsTemplate from '../prompts/planner-flags.md?raw';
import layersTemplate from '../prompts/planner-layers.md?raw';
import noSuite from '../prompts/planner-no-suite.md?raw';
import type { Facts } from './faults.ts';

const SAMPLE_TESTS = 8;

function describeRepository(files: string[], { suite, setup, policy }: Config) {
  const tests = files.filter((file) => holdsTests(file));
  const step = Math.ceil(tests.length / SAMPLE_TESTS);
  const sample = tests.filter((_, index) => index % step === 0);
  return paragraphs(
    suite ? `The whole suite runs with:\n\n${fenced(suite, 'sh')}` : noSuite,
    setup && `Before any command, a checkout is set up with:\n\n${fenced(setup, 'sh')}`,
    sample.length > 0 && `Some of its test files:\n\n${fenced(sample.join('\n'))}`,
    `No unit may edit: ${['muster.yaml', '.env files other than .env.example', ...policy.blocked_paths].join(', ')}.`,
  );
}

function planSoFar(brief: Brief, earlier: Unit[], state: Reader) {
  const { plan, score } = brief;
  const units = earlier.map((unit) => ({
    ...unitForPrompt(unit, state),
    serves: plan?.requirements.flatMap(({ quote, units }) => (units.includes(unit.id) ? quote : [])),
    stoppedBecause: unit.ending?.terminal === 'Succeeded' ? undefined : unit.ending?.message,
  }));
  const withKeys = (gap: string) => earlier.reduce((text, unit) => text.replaceAll(unit.id, keyOf(unit)), gap);
  const gaps = currentPlan(brief) && score ? gapsOf(brief).map(withKeys) : [];
  const { assumptions, skippedLayers, nonGoals } = plan ?? {};
  return paragraphs(
    fillTemplate(again, { units: asJson(units) }),
    `It also stated the following. State again what still holds.\n\n${asJson({ assumptions, skippedLayers, nonGoals })}`,
    section('Gaps to close', gaps.length > 0 && `Scoring found these in that plan.\n\n${fenced(gaps.join('\n'))}`),
  );
}

export function plannerPrompt(brief: Brief, earlier: Unit[], state: Reader, { files, config }: Facts) {
  const flags = openFlags(brief);
  return fillTemplate(template, {
    repository: describeRepository(files, config),
    brief: briefSection(brief, state),
    more: paragraphs(
      config.layers.length > 0 && fillTemplate(layersTemplate, { layers: config.layers.join(', ') }),
      flags.length > 0 && fillTemplate(flagsTemplate, { flags: asJson(flags) }),
      brief.plan && planSoFar(brief, earlier, state),
    ),
  });
}
