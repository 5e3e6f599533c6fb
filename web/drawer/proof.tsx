import type { proofOf } from '../../src/commands/running/proof.ts';
import type { Finding } from '../../src/domain/proof/finding.ts';
import type { SignedReceipt } from '../../src/domain/proof/receipt.ts';
import type { CriterionView } from '../../src/domain/work/views.ts';
import { Badge, Callouts, When, Words } from '../parts/basics.tsx';
import { Fold } from '../parts/fold.tsx';
import { duration, revealed } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';

export type Proof = ReturnType<typeof proofOf>;

const ROUND_TITLES = { gate: 'Gate', merge: 'Merged tree', delivery: 'Tree for delivery' };

function roundsOf({ rounds, receipts }: Proof) {
  const left = [...receipts];
  return rounds.map((round) => ({ ...round, receipts: left.splice(0, round.receiptCount) }));
}

const Result = ({ passed, step, children }: { passed: boolean; step?: string; children: string }) => (
  // To pass without the change is no good sign.
  <Badge tone={passed ? (step === 'before' ? 'claimed' : 'proved') : 'stopped'}>
    <Icon name={passed ? 'check' : 'close'} />
    {children}
  </Badge>
);

function Criterion({ criterion, receipts }: { criterion: CriterionView; receipts: SignedReceipt[] }) {
  const { id, text, state, commands, verify, cover, block, owner } = criterion;
  const own = receipts
    .filter((receipt) => receipt.criterion === id && ['before', 'after'].includes(receipt.step))
    // A second run with the same result is a matter for the receipts.
    .filter(({ step, passed }, at, all) => step !== all[at - 1]?.step || passed !== all[at - 1]?.passed);
  return (
    <li class="criterion">
      <span class="id">{id}</span>
      <div>
        <p>{text}</p>
        {commands.map(({ kind, command }) => (
          <code key={command}>{kind === 'holdout' ? 'a hidden holdout' : `${kind}: ${revealed(command)}`}</code>
        ))}
        <p class="muted">{cover?.why ?? block?.why ?? verify ?? (owner && 'For a person to confirm.')}</p>
        <p class="red-green">
          {own.map(({ step, passed, signature }, index) => (
            <span key={signature}>
              {index > 0 && <Icon name="arrow" />}
              <Result passed={passed} step={step}>{`${passed ? 'passed' : 'failed'} ${step}`}</Result>
            </span>
          ))}
        </p>
      </div>
      <Badge tone={state}>{state}</Badge>
    </li>
  );
}

/** Each criterion, with how its commands fared at the latest gate. */
export function Criteria({ proof }: { proof: Proof }) {
  const receipts = roundsOf(proof).findLast(({ kind }) => kind === 'gate')?.receipts ?? [];
  const remarks = [
    ...proof.exemptions.map(({ path, step }) => `Exempted from ${step}: ${path}`),
    ...proof.notes,
    ...(proof.enrolledMachine === false ? ['The machine that ran the gate is not one that you have enrolled.'] : []),
  ];
  return (
    <>
      {proof.criteria.length > 0 && (
        <ol class="rows panel">
          {proof.criteria.map((criterion) => (
            <Criterion key={criterion.id} criterion={criterion} receipts={receipts} />
          ))}
        </ol>
      )}
      <Callouts of={remarks} />
    </>
  );
}

const Found = ({ step, criterion, message, advice, output }: Finding) => (
  <div class="finding">
    <p>
      <b>{[step, criterion].filter(Boolean).join(' ')}:</b> <Words text={message} /> <span class="muted">{advice}</span>
    </p>
    {output && (
      <Fold summary="Output">
        <pre>{output}</pre>
      </Fold>
    )}
  </div>
);

const Receipt = ({ step, criterion, passed, command, exitCode, tests, tree, durationMs, reused }: SignedReceipt) => (
  <li class="receipt">
    <span>
      {step} <span class="muted">{criterion ?? 'suite'}</span>
    </span>
    <Result passed={passed} step={step}>
      {passed ? 'passed' : 'failed'}
    </Result>
    <div>
      <code>{command}</code>
      <p class="muted">
        exit {exitCode ?? 'none'} · {tests ? `${tests.passed} passed, ${tests.failed} failed` : 'by exit code only'}
        {!!tests?.skipped && `, ${tests.skipped} skipped`} · tree {tree.slice(0, 7)} · {duration(durationMs)}
        {reused && ' · reused'}
      </p>
    </div>
  </li>
);

export function Receipts({ proof }: { proof: Proof }) {
  const rounds = roundsOf(proof);
  if (rounds.length === 0) return <p class="muted">No check has been run for it.</p>;
  const lastGate = rounds.findLast(({ kind }) => kind === 'gate');
  return (
    <div class="rounds">
      {rounds.toReversed().map((round) => (
        <Fold
          key={round.event}
          class="panel"
          open={round === lastGate || round.findings.length > 0}
          summary={
            <>
              <span class="grow">
                <b>{ROUND_TITLES[round.kind]}</b> <span class="id">{round.commit.slice(0, 7)}</span>
              </span>
              <When at={round.at} />
              <Result passed={round.findings.length === 0}>{round.findings.length > 0 ? 'refused' : 'passed'}</Result>
            </>
          }
        >
          {round.findings.map((finding) => (
            <Found key={finding.message} {...finding} />
          ))}
          <ol class="rows">
            {round.receipts.map((receipt) => (
              <Receipt key={receipt.signature} {...receipt} />
            ))}
          </ol>
        </Fold>
      ))}
    </div>
  );
}
