// The page's view of the commands that it calls. Only types cross over, so a change to a command is a type error here.
import type * as v from 'valibot';
import type { Command } from '../../src/commands/command.ts';

interface Modules {
  answer: typeof import('../../src/commands/owner/answer.ts');
  approve: typeof import('../../src/commands/running/approve.ts');
  'brief drop': typeof import('../../src/commands/planning/drop.ts');
  'brief list': typeof import('../../src/commands/planning/list.ts');
  'brief show': typeof import('../../src/commands/planning/show.ts');
  context: typeof import('../../src/commands/records/overview/context.ts');
  'doc list': typeof import('../../src/commands/owner/doc/list.ts');
  'doc retire': typeof import('../../src/commands/owner/doc/retire.ts');
  'doc set': typeof import('../../src/commands/owner/doc/set.ts');
  'doc show': typeof import('../../src/commands/owner/doc/show.ts');
  go: typeof import('../../src/commands/planning/go.ts');
  inbox: typeof import('../../src/commands/owner/inbox.ts');
  'knowledge list': typeof import('../../src/commands/owner/knowledge/list.ts');
  'knowledge retire': typeof import('../../src/commands/owner/knowledge/retire.ts');
  'knowledge set': typeof import('../../src/commands/owner/knowledge/set.ts');
  'knowledge show': typeof import('../../src/commands/owner/knowledge/show.ts');
  log: typeof import('../../src/commands/project/log.ts');
  outcome: typeof import('../../src/commands/owner/outcome/show.ts');
  'outcome measure': typeof import('../../src/commands/owner/outcome/measure.ts');
  'outcome set': typeof import('../../src/commands/owner/outcome/set.ts');
  proof: typeof import('../../src/commands/running/proof.ts');
  reject: typeof import('../../src/commands/running/reject.ts');
  resume: typeof import('../../src/commands/running/resume.ts');
  run: typeof import('../../src/commands/running/run.ts');
  search: typeof import('../../src/commands/records/search.ts');
  show: typeof import('../../src/commands/records/show.ts');
  stop: typeof import('../../src/commands/running/stop.ts');
  talk: typeof import('../../src/commands/owner/talk/send.ts');
  'talk history': typeof import('../../src/commands/owner/talk/history.ts');
  trust: typeof import('../../src/commands/owner/trust/show.ts');
  'trust narrow': typeof import('../../src/commands/owner/trust/narrow.ts');
  'trust widen': typeof import('../../src/commands/owner/trust/widen.ts');
  undo: typeof import('../../src/commands/project/undo.ts');
  'watch board': typeof import('../../src/commands/ui/board.ts');
  'watch graph': typeof import('../../src/commands/ui/graph.ts');
  'watch output': typeof import('../../src/commands/ui/output.ts');
  'watch spend': typeof import('../../src/commands/ui/spend.ts');
  'watch timeline': typeof import('../../src/commands/ui/timeline.ts');
  'work list': typeof import('../../src/commands/work/list.ts');
  'work show': typeof import('../../src/commands/work/show.ts');
}

interface GuidelineVerbs {
  add: typeof import('../../src/commands/records/guidelines/add.ts');
  confirm: typeof import('../../src/commands/records/guidelines/confirm.ts');
  list: typeof import('../../src/commands/records/guidelines/list.ts');
  retire: typeof import('../../src/commands/records/guidelines/retire.ts');
}

type Commands = { [Key in keyof Modules]: Modules[Key]['default'] } & {
  [Verb in keyof GuidelineVerbs as `${'decision' | 'convention'} ${Verb}`]: ReturnType<GuidelineVerbs[Verb]['default']>;
};

export type Name = keyof Commands;
export type DataOf<Called extends Name> = Awaited<ReturnType<Commands[Called]['run']>>;
export type InputOf<Called extends Name> =
  Commands[Called] extends Command<infer Entries, infer _>
    ? v.InferInput<v.StrictObjectSchema<Entries, undefined>>
    : never;
