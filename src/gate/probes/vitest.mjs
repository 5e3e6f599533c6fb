// Vitest's reporter, added by node.cjs.
import { createRequire } from 'node:module';

const { begin, result, end } = createRequire(import.meta.url)('./node.cjs').record;
const STATUSES = { pass: 'passed', fail: 'failed' };

function record(task, names, file) {
  const error = task.result?.errors?.[0];
  if (!task.tasks) return result(names, file, STATUSES[task.result?.state] ?? 'skipped', error);
  if (error) result(names, file, 'broken', error);
  for (const child of task.tasks) record(child, [...names, child.name], file);
}

export default class {
  onInit(vitest) {
    this.vitest = vitest;
    begin('vitest');
  }
  onTestRunEnd() {
    if (this.ended) return;
    this.ended = true;
    for (const file of this.vitest.state.getFiles()) record(file, [], file.filepath);
    end();
  }
  // The name of the same hook before Vitest 3.
  onFinished() {
    this.onTestRunEnd();
  }
}
