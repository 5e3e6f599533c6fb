// Backlog.md, the nearest peer that installs from npm, on as many tasks as the ledger has units.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { timeProcess } from './callers.ts';
import { sentence } from './history.ts';
import { benchProject } from './scratch.ts';

export const PEER = 'backlog.md@1.52.0';

const SAME_AS = {
  'work show': ['task', 'view', '7'],
  'work list': ['task', 'list', '--limit', '50'],
  search: ['search', 'invoices importer', '--limit', '20'],
  'work add': ['task', 'create', 'Exports keep the order of their rows'],
  'work report': ['task', 'edit', '7', '--notes', 'The test is written.'],
};

const taskFile = (n: number) => `---
id: TASK-${n}
title: ${sentence(n)}
status: ${n % 100 < 80 ? 'Done' : 'To Do'}
created_date: '2026-01-01 12:00'
dependencies: [${n % 3 === 2 ? `TASK-${n - 1}` : ''}]
---

## Acceptance Criteria
<!-- AC:BEGIN -->
- [ ] #1 ${sentence(n)}, and says so in its log
- [ ] #2 An empty list gets a clear error
<!-- AC:END -->
`;

/** Gives the way to time its commands once, each under the name of Muster's. */
export function backlogWith(tasks: number) {
  const project = benchProject({ 'README.md': '' });
  execFileSync('npm', ['install', '--prefix', project.dir, '--ignore-scripts', '--no-audit', '--no-fund', PEER]);
  const backlog = join(project.dir, 'node_modules/.bin/backlog');
  project.run(backlog, 'init', 'bench', '--defaults', '--integration-mode', 'none');
  for (let n = 1; n <= tasks; n++) writeFileSync(join(project.cwd, `backlog/tasks/task-${n} - Task.md`), taskFile(n));
  return () =>
    Object.entries(SAME_AS).map(([name, args]) => ({ name, ...timeProcess(project, backlog, ...args, '--plain') }));
}
