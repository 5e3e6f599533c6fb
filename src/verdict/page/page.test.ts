import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandsOn } from '../../../test/support/command-bench.ts';
import { ledgerBench } from '../../../test/support/ledger-bench.ts';
import { addUnit, deliverUnit } from '../../../test/support/ledger-units.ts';
import { scratchRepository } from '../../../test/support/scratch.ts';
import { briefAudited, briefPlanned, briefScored } from '../../domain/briefs/plan-events.ts';
import { sha256 } from '../../kernel/digest.ts';

test('one page holds the brief, its requirements, how each criterion was covered and the recheck; text stays text', async () => {
  const bench = await ledgerBench(scratchRepository({ 'a.txt': '' }).root);
  const muster = commandsOn(bench);
  const markup = '</pre><script>alert(1)</script><img src=x>';
  const criteria = [
    { id: 'k-1', text: `Shouts ${markup}`, commands: [{ kind: 'check', command: 'sh shout.sh < in' }] },
    { id: 'k-2', text: 'Reads well', commands: [] },
  ];
  const brief = await muster.id('intake', `Shout. Whisper. ${markup}`);
  const shout = await addUnit(bench, { outcome: markup, criteria, brief });
  const hidden = [{ id: 'k-1', text: 'Quiet', commands: [{ kind: 'holdout', command: sha256('secret') }] }];
  const whisper = await addUnit(bench, { outcome: 'Whisper', criteria: hidden, brief });
  const units = [shout, whisper];
  const requirements = [
    { id: 'r1', quote: 'Shout.', units: [shout] },
    { id: 'r2', quote: 'Whisper.', units: [whisper] },
  ];
  const rest = { nonGoals: [], assumptions: [{ text: 'ASCII only.' }], skippedLayers: [], integrations: [] };
  const { basis } = await bench.get(brief);
  await bench.machine(briefPlanned(brief, { number: 1, basis, commit: 'a'.repeat(40), units, requirements, ...rest }));
  const ratings = requirements.map(({ id }) => ({ requirement: id, rating: 'full' }));
  const judged = { ratings, overlooked: [], entryPoints: [], unquoted: [], layers: [], deductions: [] };
  await bench.machine([
    briefScored(brief, { ...judged, plan: 1, terms: sha256('terms'), threshold: 90, value: 100 }),
    briefAudited(brief, { plan: 1, byAgent: false, notes: [] }),
  ]);
  await muster.data('work', 'cover', shout, '--criterion', 'c2', '--why', 'I read it');
  await deliverUnit(bench, shout);

  const page = await muster.text('proof', brief, '--html');
  const words = page
    .replace(/<style>.*<\/style>/s, '')
    .replace(/<[^>]*>|\s/g, ' ')
    .replace(/ +/g, ' ');
  for (const part of [
    '1 of 2 units delivered',
    `muster sync &amp;&amp; muster recheck ${brief}`,
    'Shout. Whisper. &lt;/pre&gt;&lt;script&gt;',
    'r2 Whisper. Whisper next 0 of 1 criteria covered',
    'proved check: sh shout.sh &lt; in',
    'c2 Reads well claimed claimed by',
    'c1 Quiet open holdout: hidden',
    'Assumed: ASCII only.',
  ])
    expect(words).toContain(part);
  expect(page).not.toMatch(/<(script|img|link)|href="[^#]|url\(|@import|undefined|false/);

  await muster.data('proof', brief, '--html', '--out', 'proof.html');
  await muster.data('proof', brief, '--html', '--out', 'proof.html');
  expect(`${readFileSync(join(bench.root, 'proof.html'), 'utf8')}\n`).toBe(page);
  const overMcp = commandsOn(bench, 'agent', 'ada', 'mcp');
  expect(await overMcp.refused('proof', brief, '--out', 'other.html')).toBe('not-available');
});
