// Times whole runs, from `muster run --land` to the last delivery, in the sandbox and with review off.
import assert from 'node:assert/strict';
import { benchProject } from './scratch.ts';
import { addUnit, shellFiles } from './shell-units.ts';

interface Case {
  name: string;
  units: number;
  parallel: number;
  agentSeconds: number;
  suiteSeconds: number;
  files: number;
}

const CASES: Case[] = [
  { name: 'queue', units: 24, parallel: 8, agentSeconds: 3, suiteSeconds: 1.5, files: 0 },
  { name: 'overhead', units: 20, parallel: 4, agentSeconds: 0, suiteSeconds: 0, files: 0 },
  { name: 'large-repository', units: 8, parallel: 4, agentSeconds: 0, suiteSeconds: 0, files: 20_000 },
];

async function measure({ name, units, parallel, agentSeconds, suiteSeconds, files }: Case) {
  const filler = Array.from({ length: files }, (_, n) => [`src/part${n % 200}/file${n}.txt`, `File ${n}\n`.repeat(40)]);
  const project = benchProject({
    ...Object.fromEntries(filler),
    ...shellFiles({ parallel, agentSeconds, suiteSeconds }),
  });
  await project.asOwner('init');
  for (let n = 0; n < units; n++) addUnit(project, `unit${n}`);
  const { data, seconds, megabytes } = await project.asOwner('run', '--land');
  assert.equal(project.run('git', 'rev-list', '--count', 'main').trim(), String(units + 1), JSON.stringify(data));
  // One agent's time, then one suite for each unit in turn.
  const oneAtATime =
    suiteSeconds > 0
      ? `; ${((agentSeconds + units * suiteSeconds) / seconds).toFixed(1)}x a queue that tests one at a time`
      : '';
  console.log(
    `${name}: ${units} units in ${seconds.toFixed(1)} s, ${(seconds / units).toFixed(2)} s each, peak ${megabytes.toFixed(0)} MB${oneAtATime}`,
  );
}

const wanted = process.argv.slice(2);
for (const one of CASES) if (wanted.length === 0 || wanted.includes(one.name)) await measure(one);
