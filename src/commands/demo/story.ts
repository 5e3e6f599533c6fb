import type { Session } from '../../project/session.ts';
import type { RunReport } from '../../runner/report.ts';
import { DEMO_BRIEF } from './stage.ts';
import { step } from './step.ts';

const ARCHITECTURE = `# How the blog is built

Posts are Markdown files. Each feature is one **pure function** in \`src/\`, with a test of the same name in \`test/\`.

## What not to touch

- A post's address never changes once it is published.
- No dependencies: the blog must still build in ten years.
`;

const asAgent = (session: Session): Session => ({
  ...session,
  writer: { by: 'agent', actor: 'scripted', via: session.writer.via },
});

/** What the owner has set before any work begins. */
export async function setScene(owner: Session) {
  const statement = 'Readers can find, follow and share every post';
  await step('outcome set', { statement, measure: 'node audit.js', target: 90, direction: 'up' }, owner);
  await step('doc set', { name: 'architecture', text: ARCHITECTURE }, owner);
  await step(
    'decision add',
    { text: 'Pages are built ahead of time', why: 'There is no server to keep alive.' },
    owner,
  );
  await step('convention add', { text: 'One function a file, named as its file is' }, owner);
}

async function raiseMatters(units: RunReport['units'], agent: Session) {
  const cited = units.find(({ attempts }) => attempts > 1)?.id;
  const summary = 'Write an assertion that fails on the old code first: an empty test is refused.';
  const { data: lesson } = await step('knowledge add', { summary, scope: 'worker', cite: [cited] }, agent);
  await step('knowledge accept', { id: lesson.id }, agent);
  await step(
    'knowledge add',
    {
      ...{ summary: 'Round reading time up, never down.', kind: 'win', scope: 'preference', cite: [cited] },
      ...{ forOwner: true, plain: 'You would rather overstate how long a post takes than understate it' },
    },
    agent,
  );
  await step(
    'ask',
    {
      question: 'Should the feed carry whole posts, or only their summaries?',
      why: 'Whole posts suit feed readers; summaries bring people to the site.',
      ...{ option: ['Whole posts', 'Summaries'], recommend: 'Whole posts' },
    },
    agent,
  );
  await step(
    'work propose',
    {
      ...{ outcome: 'Old posts are listed by year', why: 'Nothing links to a post once it leaves the front page.' },
      ...{ criteria: ['A post of 2024 is listed under 2024'], check: ['c1 node --test test/archive.test.js'] },
      after: units.slice(-1).map(({ id }) => id),
    },
    agent,
  );
}

/** Two briefs are delivered on a yes given ahead, and a third is left in the inbox. */
export async function tellStory(owner: Session) {
  async function deliver(brief: string) {
    const { data } = await step<RunReport>('go', { brief, land: true }, owner);
    await step('outcome measure', {}, owner);
    return data.units;
  }
  await raiseMatters(await deliver(DEMO_BRIEF), asAgent(owner));
  await deliver('Publish a sitemap.');
  await step('go', { brief: 'Give each post a summary. Publish a feed. Show a preview when a post is shared.' }, owner);
}
