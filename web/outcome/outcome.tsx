import type { DataOf } from '../link/commands.ts';
import { useQuery } from '../link/query.ts';
import { Callouts, Figures, Refusal, When } from '../parts/basics.tsx';
import { type Choice, Choices } from '../parts/choices.tsx';
import { capital, number, revealed } from '../parts/format.ts';
import { Headline } from '../parts/headline.tsx';
import { View } from '../shell/view.tsx';
import { OutcomeChart } from './chart.tsx';
import { Trust } from './trust.tsx';

const editing = ({ statement, measure, version }: DataOf<'outcome'>): Choice => ({
  label: statement ? 'Edit' : 'Set the outcome',
  primary: !statement,
  submit: 'Sign and save',
  fields: [
    { name: 'statement', label: 'What should be true of the project', value: statement, rows: 2 },
    { name: 'command', label: 'Measure: a command that prints a number', value: measure?.command, optional: true },
    { name: 'target', label: 'Target', value: measure?.target.toString(), type: 'number', optional: true },
    { name: 'direction', label: 'The number should go', value: measure?.direction ?? 'up', options: ['up', 'down'] },
  ],
  edits: {
    version,
    text: [statement, measure && `${measure.command}, ${measure.direction} to ${measure.target}`]
      .filter(Boolean)
      .join('\n'),
  },
  act(run, { statement = '', command, target, direction }) {
    const measured = (command || target) && {
      measure: command || undefined,
      target: target ? Number(target) : undefined,
      direction: direction as 'up' | 'down',
    };
    return run('outcome set', { statement, ifVersion: version, ...measured }, 'The outcome is set');
  },
});

const measuring: Choice = { label: 'Measure now', act: (run) => run('outcome measure', {}, 'Measured') };

function Statement({ outcome }: { outcome: DataOf<'outcome'> }) {
  const { statement, version, writer, at, measure, progress, lostEdits } = outcome;
  return (
    <section class="stack">
      <Headline as="h2" text={statement ?? 'No outcome is set'} />
      <p class="muted">
        {at ? (
          <>
            Version {version}, by {writer}, <When at={at} />
            {measure && (
              <>
                . Measured by <code>{revealed(measure.command)}</code>
              </>
            )}
          </>
        ) : (
          'Agents steer by it. With a measure, Muster runs that on your base branch and charts the result.'
        )}
      </p>
      {progress.state === 'measured' && (
        <Figures
          of={{
            [`Now, on ${progress.commit.slice(0, 7)}`]: number(progress.value),
            Start: number(progress.start),
            Target: number(measure?.target ?? 0),
            'Of the way': progress.reached ? 'Reached' : `${progress.percent}%`,
          }}
        />
      )}
      <Callouts
        of={[
          statement && progress.state !== 'measured' && capital(progress.text),
          ...lostEdits.map((lost) => `Lost to another clone's edit: ${lost.statement}`),
        ]}
      />
      <OutcomeChart outcome={outcome} height={220} />
      <Choices of={[editing(outcome), measure && measuring]} />
    </section>
  );
}

export function Outcome() {
  const { data, error } = useQuery('outcome', {});
  return (
    <View title="Outcome">
      <div class="page">
        {data ? <Statement outcome={data} /> : <Refusal error={error} />}
        <Trust />
      </div>
    </View>
  );
}
