import { html } from 'hono/html';
import { describeWriter } from '../../domain/kind.ts';
import { isEnrolledMachine, projectOf } from '../../domain/project/model.ts';
import { describeReceipt, type Round, roundsIn } from '../../domain/proof/views.ts';
import { describeProgress } from '../../domain/work/coverage.ts';
import { type Criterion, statusOf, type Unit } from '../../domain/work/model.ts';
import { criterionLines, criterionView } from '../../domain/work/views.ts';
import { count } from '../../kernel/text.ts';
import type { Reader } from '../../ledger/reader.ts';
import { remarksForOwner } from '../../runner/delivery/approval.ts';

export interface Shown {
  unit: Unit;
  diff?: string | undefined;
}

export const badge = (word: string) => html`<span class="badge ${word}">${word}</span>`;
export const bullets = (lines: string[]) => html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`;

function criterionRow(unit: Unit, criterion: Criterion) {
  const view = criterionView(unit, criterion);
  const commands = view.commands.map(
    ({ kind, command }) =>
      html`<div>${kind}: <code>${kind === 'holdout' ? (unit.revealed?.[command] ?? 'hidden') : command}</code></div>`,
  );
  const words = criterionLines({ ...view, commands: [] }).slice(1);
  return html`<tr><th scope="row">${view.id}</th><td>${view.text}</td>
<td>${badge(view.state)}${commands}${words.map((line) => html`<div>${line}</div>`)}</td></tr>`;
}

function standingOf(unit: Unit, state: Reader) {
  const { done, approval, proof, reverted, ending } = unit;
  return [
    done?.commit && `On ${done.base} as ${done.commit}${done.byHand ? ', put there by hand' : ''}.`,
    done?.pullRequest && `Through ${done.pullRequest}`,
    done && !done.commit && 'It was finished with no proof: no command stands behind it.',
    reverted && `Its delivery was later reverted${reverted.by ? ` by ${reverted.by}` : ''}.`,
    !done && ending && `Its last run ended as ${ending.terminal} (${ending.reason}).`,
    approval && `Approved${approval.commit ? '' : ' ahead'} by ${describeWriter(approval)} at ${approval.at}.`,
    proof &&
      !isEnrolledMachine(projectOf(state), proof.machine) &&
      'The machine that ran the gate is not one that the owner has enrolled.',
    ...remarksForOwner(unit),
  ].filter((line): line is string => !!line);
}

const roundBlock = ({ kind, commit, findings, receipts }: Round) =>
  html`<p>At the ${kind}, on <code>${commit.slice(0, 7)}</code>: ${badge(findings.length > 0 ? 'refused' : 'passed')}</p>
${findings.length > 0 && bullets(findings.map(({ message }) => message))}
${receipts.length > 0 && html`<pre>${receipts.map(describeReceipt).join('\n')}</pre>`}`;

export function unitSection({ unit, diff }: Shown, state: Reader) {
  const rounds = roundsIn(state.history(unit.id));
  const refused = rounds.filter(({ findings }) => findings.length > 0).length;
  const receipts = count(rounds.flatMap((round) => round.receipts).length, 'receipt');
  const rows = unit.criteria.map((criterion) => criterionRow(unit, criterion));
  return html`<section id="${unit.id}">
<h3>${unit.outcome} ${badge(statusOf(unit))}</h3>
<p><small>${unit.id}; ${describeProgress(unit)}</small></p>
${rows.length > 0 && html`<table><tr><th>Id</th><th>Criterion</th><th>How it was covered</th></tr>${rows}</table>`}
${bullets(standingOf(unit, state))}
${rounds.length > 0 && html`<details><summary>${receipts}${refused > 0 && `; refused ${count(refused, 'time')}`}</summary>${rounds.map(roundBlock)}</details>`}
${diff && html`<details><summary>The change</summary><pre>${diff}</pre></details>`}
</section>`;
}
