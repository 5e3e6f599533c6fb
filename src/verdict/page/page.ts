import { html, raw } from 'hono/html';
import type { Brief } from '../../domain/briefs/model.ts';
import { approvalNotes, readable, requirementsOf } from '../../domain/briefs/views.ts';
import { describeProgress, stateOf } from '../../domain/work/coverage.ts';
import { statusOf, type Unit } from '../../domain/work/model.ts';
import { count, printable } from '../../kernel/text.ts';
import { headOf } from '../../ledger/head.ts';
import type { Reader } from '../../ledger/reader.ts';
import style from './style.css?raw';
import { badge, bullets, type Shown, unitSection } from './unit.ts';

const MEANINGS: Record<ReturnType<typeof stateOf>, string> = {
  proved: 'Its check failed before the change and passed after it.',
  held: 'Its guard passed after the change.',
  reviewed: 'An independent agent found it met. No command was run.',
  confirmed: 'A person said that it is met.',
  claimed: 'An agent said that it is met. Nothing checked that.',
  waived: 'The owner let it go.',
  blocked: 'It waits on something.',
  open: 'Nothing covers it.',
};

function tally(units: Unit[]) {
  const states = units.flatMap((unit) => unit.criteria.map((criterion) => stateOf(unit, criterion) as string));
  const rows = Object.entries(MEANINGS).map(([state, meaning]) => {
    const total = states.filter((one) => one === state).length;
    return total > 0 && html`<li>${total} ${badge(state)} ${meaning}</li>`;
  });
  return html`<ul class="tally">${rows}</ul>`;
}

function requirements(brief: Brief, state: Reader) {
  const served = (id: string) => {
    const unit = state.get<Unit>(id);
    if (!unit || unit.retired || unit.proposal)
      return html`<div>${id} ${badge(unit ? statusOf(unit) : 'removed')}</div>`;
    return html`<div><a href="#${id}">${unit.outcome}</a> ${badge(statusOf(unit))} <small>${describeProgress(unit)}</small></div>`;
  };
  const rows = requirementsOf(brief).map(
    ({ id, quote, units, rating }) => html`<tr><th scope="row">${id}</th>
<td><q>${quote}</q>${rating && rating !== 'full' && html` <small>The plan was rated</small> ${badge(rating)}`}</td>
<td>${units.length > 0 ? units.map(served) : 'No unit serves it.'}</td></tr>`,
  );
  return rows.length > 0
    ? html`<table><tr><th>Id</th><th>The brief asks</th><th>Units</th></tr>${rows}</table>`
    : html`<p>It has not been planned.</p>`;
}

function briefSections(brief: Brief, state: Reader) {
  const notes = approvalNotes(state, brief.id);
  return html`<h2>The brief</h2>
<p><small>${brief.id}, version ${brief.version}</small></p>
<details ${brief.text.length < 3000 && 'open'}><summary>As it was written</summary><pre class="prose">${readable(brief.text)}</pre></details>
<h2>Requirements</h2>
${requirements(brief, state)}
${notes.length > 0 && html`<h2>To know</h2>${bullets(notes)}`}`;
}

/** No script and nothing fetched; every value is escaped. The same ledger gives the same page. */
export async function proofPage(state: Reader, brief: Brief | undefined, shown: Shown[]) {
  const units = shown.map(({ unit }) => unit);
  const delivered = units.filter(({ done }) => done?.commit).map(({ id }) => id);
  const title = brief?.title ?? (units.length === 1 ? units[0]?.outcome : 'Recent units');
  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="Muster">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Proof: ${title}</title>
<style>${raw(style)}</style>
</head>
<body><main>
<h1>${title}</h1>
<p>${delivered.length} of ${count(units.length, 'unit')} delivered. Their criteria:</p>
${tally(units)}
<h2>Check it yourself</h2>
<p>This page repeats what the ledger says: that these checks passed on these trees.
${delivered.length > 0 ? 'To run them again, in any clone:' : 'Nothing is delivered yet, so nothing can be rechecked.'}</p>
${delivered.length > 0 && html`<pre>muster sync &amp;&amp; muster recheck ${brief?.id ?? delivered.join(' ')}</pre>`}
${brief && briefSections(brief, state)}
<h2>Units</h2>
${shown.map((one) => unitSection(one, state))}
<p><small>Ledger head: <code>${headOf(state)}</code></small></p>
</main></body>
</html>`;
  return printable(String(page));
}
