import { Diff } from '../drawer/diff.tsx';
import { Criteria } from '../drawer/proof.tsx';
import { useQuery } from '../link/query.ts';
import { linkTo } from '../link/route.ts';
import { Wins } from '../outcome/trust.tsx';
import { Facts, IdLinks, Refusal } from '../parts/basics.tsx';
import { Choices } from '../parts/choices.tsx';
import { Fold } from '../parts/fold.tsx';
import { plural } from '../parts/format.ts';
import { type Item, sendBack } from './kinds.ts';

function Evidence({ id, changed, oneOfMany }: { id: string; changed: boolean; oneOfMany: boolean }) {
  const { data: proof, error } = useQuery('proof', { id, diff: changed });
  if (!proof || !('criteria' in proof)) return <Refusal error={error} />;
  return (
    <div class="stack">
      <Criteria proof={proof} />
      {changed && <Diff id={id} patch={proof.diff} />}
      <p>
        <a href={linkTo(id)}>Open the unit, with all its receipts</a>
      </p>
      {oneOfMany && <Choices of={[sendBack(id, undefined, 'Send back only this unit')]} />}
    </div>
  );
}

/** What lies behind an item's plain words. */
export function Detail({ item: { kind, about, detail } }: { item: Item }) {
  const { units, lesson, widening, replaces } = detail;
  if (replaces) return <Facts of={{ 'Yours says': replaces }} />;
  if (lesson)
    return (
      <Fold class="panel" summary="What agents would be told">
        <Facts
          of={{
            Words: lesson.summary,
            Scope: lesson.scope,
            From: lesson.writer,
            Cites: lesson.cites.length > 0 && <IdLinks ids={lesson.cites} />,
          }}
        />
      </Fold>
    );
  if (widening)
    return (
      <Fold class="panel" summary={`The ${plural(widening.wins.length, 'win')} that this spends`}>
        <Wins wins={widening.wins} />
      </Fold>
    );
  if (
    kind === 'question' ||
    units.every(({ outcome, commit, criteria }) => outcome === about && !commit && !criteria.length)
  )
    return null;
  return (
    <div class="panel folds">
      {units.map(({ id, outcome, commit }) => (
        <Fold
          key={id}
          summary={
            <>
              {outcome !== about && <span class="grow">{outcome}</span>}
              <span class={outcome === about ? undefined : 'muted'}>{commit ? 'Proof and diff' : 'Criteria'}</span>
            </>
          }
        >
          <Evidence id={id} changed={!!commit} oneOfMany={kind === 'delivery' && units.length > 1} />
        </Fold>
      ))}
    </div>
  );
}
