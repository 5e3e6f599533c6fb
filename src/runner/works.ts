import { configDigest } from '../gate/config-digest.ts';
import type { Gate } from '../gate/types.ts';
import type { Config } from '../host/config/schema.ts';
import { resolveCommit } from '../host/git/objects.ts';
import { digestOf } from '../kernel/digest.ts';
import type { Site } from '../site/site.ts';
import { type Crew, localCrew } from './crew.ts';
import { createStacker } from './merging/stack.ts';
import { createPauses } from './pauses.ts';
import { createProgress, type Progress } from './progress.ts';
import { openPurse } from './purse.ts';

/** All that an owner relies on when they say yes ahead: what the gate runs, and who else looks. */
const standardsOf = (config: Config) =>
  digestOf({ gate: configDigest(config), review: config.review, sandbox: config.sandbox, delivery: config.delivery });

type Hire = (site: Site, local: Crew, progress: Progress) => Crew;

/** The site with another crew than this machine's. Copies of it keep that crew. */
export const staffed = (site: Site, hire: Hire) => ({ ...site, hire });

const shared = new WeakMap<Site, { crew: Crew; gate: Gate; progress: Progress }>();

/** One gate for a site, so that every step of a command shares its results. */
export function gateAt(site: Site & { hire?: Hire }) {
  const known = shared.get(site);
  if (known) return known;
  const progress = createProgress(site);
  const local = localCrew(site, (unit, text) => unit && progress.doing(unit, text));
  const crew = site.hire?.(site, local, progress) ?? local;
  const made = { crew, gate: crew.gate, progress };
  shared.set(site, made);
  return made;
}

/** What the parts of one run share. */
export function openWorks(site: Site, ids: string[], asked?: number) {
  const parallel = () => gateAt(site).crew.parallel(asked);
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
