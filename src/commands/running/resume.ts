import * as v from 'valibot';
import { unitResumed } from '../../domain/running/events.ts';
import { isClosed, UNITS, type Unit } from '../../domain/work/model.ts';
import { exitOfRun, showRun } from '../../runner/report.ts';
import { defineCommand } from '../command.ts';
import { texts, whole } from '../inputs.ts';
import { runFlags, runThrough } from './run.ts';
import { unitsNamed } from './units-named.ts';
import { atSite } from './where.ts';

export default defineCommand({
  input: {
    ids: texts('Units or briefs. With none, every stopped unit, and the work that waits for them.'),
    attempts: v.optional(whole('More attempts for each unit; the owner alone can grant them.', 0, 100), 0),
    ...runFlags,
  },
  positionals: ['ids'],
  quiet: true,
  run: ({ ids, attempts, parallel, land, fleet }, context) =>
    atSite(context, fleet, async (site) => {
      const state = await context.read();
      const units =
        ids.length > 0
          ? unitsNamed(ids, state)
          : state
              .list<Unit>(UNITS.open)
              .filter(
                (unit) => !unit.proposal && (!unit.claim || unit.claim.run) && unit.ending?.terminal !== 'FailedSafety',
              );
      const reopened = units.filter(
        (unit) => !isClosed(unit) && !unit.provenOrder && (unit.ending || (attempts > 0 && ids.length > 0)),
      );
      await context.write(reopened.map(({ id }) => unitResumed(id, { attempts })));
      return runThrough(site, units, { parallel, land });
    }),
  show: showRun,
  exit: exitOfRun,
});
