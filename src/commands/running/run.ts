import * as v from 'valibot';
import { UNITS, type Unit } from '../../domain/work/model.ts';
import { count } from '../../kernel/text.ts';
import { closeBeforeDelivery } from '../../planning/close.ts';
import { exitOfRun, showRun } from '../../runner/report.ts';
import { canGoOn, runUnits } from '../../runner/run.ts';
import { openWorks } from '../../runner/works.ts';
import type { Site } from '../../site/site.ts';
import { learningFrom } from '../../steering/learning/supervise.ts';
import { defineCommand } from '../command.ts';
import { flag, texts, whole } from '../inputs.ts';
import { unitsNamed } from './units-named.ts';
import { atSite, fleetFlag } from './where.ts';

export const runFlags = {
  parallel: v.optional(whole('How many agents run at once, in place of the config.', 1, 256)),
  land: flag("The owner's yes, given ahead: deliver whatever is proven."),
  fleet: fleetFlag,
};

/** Builds and delivers them, walks each brief before its delivery, and draws lessons afterwards. */
export const runThrough = (site: Site, units: Unit[], flags: { parallel: number | undefined; land: boolean }) =>
  learningFrom(site, () =>
    runUnits(site, { ids: units.map(({ id }) => id), ...flags, beforeDelivery: closeBeforeDelivery(site) }),
  );

/** All that a run can move on. Units that wait on someone are taken only when there is nothing else, to say why. */
async function everythingOpen(site: Site) {
  const state = await site.context.read();
  const open = state.list<Unit>(UNITS.open).filter(({ proposal, claim }) => !proposal && (!claim || claim.run));
  const works = openWorks(
    site,
    open.map(({ id }) => id),
  );
  const movable = open.filter((unit) => !unit.block && (!unit.ending || canGoOn(unit, state, works)));
  const left = open.length - movable.length;
  if (movable.length > 0 && left > 0)
    site.context.session.say(
      `${count(left, 'blocked or stopped unit')} left as ${left === 1 ? 'it is' : 'they are'}: see muster status`,
    );
  return movable.length > 0 ? movable : open;
}

export default defineCommand({
  input: { ids: texts('Units or briefs. With none, every unit that can go on.'), ...runFlags },
  positionals: ['ids'],
  quiet: true,
  help: 'It can be interrupted or killed at any point: the next run saves the work and goes on. Several runs can work at once.',
  async run({ ids, parallel, land, fleet }, context) {
    const named = unitsNamed(ids, await context.read());
    return atSite(context, fleet, async (site) => {
      const units = ids.length > 0 ? named : await everythingOpen(site);
      return runThrough(site, units, { parallel, land });
    });
  },
  show: showRun,
  exit: exitOfRun,
});
