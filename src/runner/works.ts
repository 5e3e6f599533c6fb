import { configDigest } from '../gate/config-digest.ts';
import { createGate } from '../gate/gate.ts';
import type { Gate } from '../gate/types.ts';
import type { Config } from '../host/config/schema.ts';
import { resolveCommit } from '../host/git/objects.ts';
import { digestOf } from '../kernel/digest.ts';
import type { Site } from '../site/site.ts';
import { createStacker } from './merging/stack.ts';
import { createPauses } from './pauses.ts';
import { createProgress } from './progress.ts';
import { openPurse } from './purse.ts';

/** All that an owner relies on when they say yes ahead: what the gate runs, and who else looks. */
const standardsOf = (config: Config) =>
  digestOf({ gate: configDigest(config), review: config.review, sandbox: config.sandbox, delivery: config.delivery });

const shared = new WeakMap<Site, { gate: Gate; progress: ReturnType<typeof createProgress> }>();

/** One gate for a site, so that every step of a command shares its results. */
export function gateAt(site: Site) {
  const known = shared.get(site);
  if (known) return known;
  const progress = createProgress(site);
  const gate = createGate(site.workshop, {
    signal: site.signal,
    onStep: (unit, text) => unit && progress.doing(unit, text),
  });
  shared.set(site, { gate, progress });
  return { gate, progress };
}

/** What the parts of one run share. */
export function openWorks(site: Site, ids: string[], parallel = site.config.parallel) {
  return {
    ...site,
    ...gateAt(site),
    repository: site.context.repository,
    ids,
    parallel,
    standards: standardsOf(site.config),
    purse: openPurse(site, ids, parallel),
    pauses: createPauses(),
    /** A commit that was made on another machine may not be. */
    isHere: async (commit: string) => !!(await resolveCommit(site.context.repository, commit)),
    stack: createStacker(site.context.repository),
  };
}

export type Works = ReturnType<typeof openWorks>;
