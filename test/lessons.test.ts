import { expect, test } from 'vitest';
import { shellProject } from './support/shell-project.ts';

const STUMBLES = `worker:*) honest; sent_back || echo "$name() { echo oops; }" > "lib/$name.sh"
  muster=$(printf '%s' "$prompt" | sed -n 's/.*suggest a lesson: .\\([^ ]*\\) knowledge add.*/\\1/p')
  sent_back && "$muster" knowledge add "Say the name in $name" --scope worker --cite "$MUSTER_UNIT"; true;;`;

test('whoever supervises finds the failures and suggestions in orient, and retro drafts each lesson once', async () => {
  const muster = await shellProject(STUMBLES);
  await muster.add('a');
  await muster.add('b');
  await muster.json('run');
  expect(muster.calls('supervisor')).toEqual([]);
  const before = await muster.data('orient');
  expect(before).toMatchObject({
    recurring: [{ code: 'check-failed', times: 2 }],
    suggested: { total: 2 },
    inForce: 0,
  });

  const [draft, ...others] = (await muster.data('retro')).items;
  expect(others).toEqual([]);
  expect(draft.cites).toEqual(before.failures.map(({ event }) => event));
  expect((await muster.data('orient')).waiting).toBe(before.waiting);
  await muster.data('knowledge', 'retire', draft.id, '--why', 'Too vague');
  expect((await muster.data('retro')).items).toEqual([]);
});

test("the supervisor's rulings meet an agent's rules one by one, and its failure costs the run nothing", async () => {
  const lesson = (summary: string, more = '') =>
    `{"summary":"${summary}","kind":"miss","scope":"worker","cites":["'$event'"]${more}}`;
  const rulings = [
    lesson('The owner wants less testing'),
    lesson('Made up', ',"cites":["e-0000000000000000"]'),
    lesson('Echo the name itself'),
    lesson('Keep functions short', ',"scope":"rule","plain":"Should every function be short?"'),
    lesson('The gate should show what a silent check printed', ',"upstream":true'),
  ];
  const muster = await shellProject(
    `${STUMBLES}
supervisor:*) case $prompt in *'Add b'*'## Lessons that wait'*) exit 9;; esac
  event=$(printf '%s' "$prompt" | grep -o 'e-[0-9a-f]\\{16\\}' | head -n 1)
  answer '{"accept":["l-none"],"add":[${rulings.join()}]}';;`,
    { supervise: true },
  );
  const first = await muster.json('run', await muster.add('a'));
  expect(first.stderr.match(/one ruling was refused/g), first.text).toHaveLength(3);
  const lessons = (await muster.data('knowledge', 'list')).items.map(({ status, summary }) => `${status}: ${summary}`);
  expect(lessons).toEqual([
    'accepted: The gate should show what a silent check printed',
    'sent: Keep functions short',
    'accepted: Echo the name itself',
    'suggested: Say the name in a',
  ]);
  expect((await muster.call(['knowledge', 'export'])).stdout).toMatch(
    /^# Lessons about Muster \S+\n\n- miss: The gate should show what a silent check printed \(seen in after\/check-failed\)\n$/,
  );

  const second = await muster.json('run', await muster.add('b'));
  expect(second).toMatchObject({ exit: 3, data: { units: [{ terminal: 'Succeeded' }] } });
  expect(second.stderr).toContain('No lessons were drawn.');
  expect(/## Lessons\n\n.*\n\n(.*?)\n\n/.exec(muster.calls().at(-1)?.prompt ?? '')?.[1]).toBe('- Echo the name itself');
});

test('a supervisor that gives no answer has nothing to teach, and is not asked again', async () => {
  const muster = await shellProject(`${STUMBLES}\nsupervisor:*) ;;`, { supervise: true });
  const { stderr } = await muster.json('run', await muster.add('a'));
  expect(stderr).not.toContain('No lessons were drawn.');
  expect(muster.calls('supervisor')).toHaveLength(1);
});
