import type { Level } from '../../src/domain/owner/trust/model.ts';
import type { DataOf } from '../link/commands.ts';
import { useQuery } from '../link/query.ts';
import { linkTo } from '../link/route.ts';
import { IdLinks, Refusal, Section, When } from '../parts/basics.tsx';
import { type Choice, Choices } from '../parts/choices.tsx';
import { capital, plural } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';

export const LEVEL_TITLES: Record<Level, string> = {
  suggest: 'Suggest',
  draft: 'Draft',
  execute_with_approval: 'Execute with approval',
  execute: 'Execute',
};

// It asks git about reverts, which is too dear for every event of a run.
export const useTrust = () => useQuery('trust', {}, { restMs: 400 });

export const Wins = ({ wins }: { wins: { id: string; outcome: string | undefined; at?: string | undefined }[] }) => (
  <ul class="rows">
    {wins.map(({ id, outcome, at }) => (
      <li key={id}>
        <Icon name="done" />
        <a class="grow" href={linkTo(id)}>
          {outcome}
        </a>
        {at && <When at={at} />}
      </li>
    ))}
  </ul>
);

function Standing({ of, trust }: { of: DataOf<'trust'>['profiles'][number]; trust: DataOf<'trust'> }) {
  const { agent, level, wins, next, earned } = of;
  const { levels, winsNeeded } = trust;
  const win = wins.slice(-winsNeeded).map(({ id }) => id);
  const widen: Choice | undefined = next && {
    label: `Widen to ${LEVEL_TITLES[next].toLowerCase()}`,
    primary: true,
    act: (run) => run('trust widen', { agent, win }, 'Widened'),
  };
  const narrow: Choice = {
    label: 'Narrow',
    submit: 'Narrow by one step',
    fields: [{ name: 'why', label: 'Why? The way back up takes wins.', optional: true }],
    act: (run, { why }) => run('trust narrow', { agent, why: why?.trim() || undefined }, 'Narrowed'),
  };
  return (
    <Section title={`Trust in the agent “${agent}”`}>
      <ol class="ladder">
        {levels.map((step) => (
          <li key={step.level} aria-current={step.level === level ? 'step' : undefined}>
            <b>{LEVEL_TITLES[step.level]}</b>
            <span>{capital(step.may)}</span>
          </li>
        ))}
      </ol>
      <p class="muted">
        {plural(wins.length, 'unspent win')}
        {next && `; the next step takes ${winsNeeded}`}. A win is a delivered unit that was proved, with no waiver and
        no revert.
      </p>
      {wins.length > 0 && (
        <div class="panel">
          <Wins wins={wins} />
        </div>
      )}
      <Choices of={[earned && widen, level !== 'suggest' && narrow]} />
    </Section>
  );
}

export function Trust() {
  const { data, error } = useTrust();
  if (!data) return <Refusal error={error} />;
  return (
    <>
      {data.profiles.map((profile) => (
        <Standing key={profile.agent} of={profile} trust={data} />
      ))}
      {data.changes.length > 0 && (
        <Section title="Changes of trust">
          <ol class="rows panel">
            {data.changes.map(({ event, kind, agent, to, why, wins, at }) => (
              <li key={event}>
                <a class="grow" href={linkTo(event)}>
                  {`${agent}: ${kind}${to ? ` to ${LEVEL_TITLES[to].toLowerCase()}` : ''}. ${why ?? ''}`}
                </a>
                <IdLinks ids={wins.map(({ id }) => id)} />
                <When at={at} />
              </li>
            ))}
          </ol>
        </Section>
      )}
    </>
  );
}
