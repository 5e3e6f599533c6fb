import type * as v from 'valibot';
import { askAgent, describeFailure } from '../agents/ask.ts';
import type { Activity } from '../agents/types.ts';
import { Refusal } from '../kernel/refusal.ts';
import { describeSpend } from '../kernel/spend.ts';
import { clip, fillTemplate } from '../kernel/text.ts';
import { credentialInAnswer } from '../planning/consult.ts';
import type { Site } from '../site/site.ts';
import { attend } from './attend.ts';

interface Request<Answer> {
  doing: string;
  /** Besides `values`, it can use {{muster}} and {{overview}}. */
  template: string;
  values: Record<string, string>;
  schema: v.GenericSchema<unknown, Answer>;
  tries: number;
  silence?: Answer;
  commit?: string;
}

/** A valid answer from the supervisor, and the name to record it under. */
export async function askSupervisor<Answer>(site: Site, request: Request<Answer>) {
  const { doing, template, values, schema, tries, silence, commit } = request;
  const { session } = site.context;
  session.say(`Supervisor: ${doing}`);
  const asked = await attend(
    site,
    { role: 'supervisor', commit },
    async ({ agent, workspace, task, overview, actor }) => {
      const prompt = fillTemplate(template, { ...values, overview, muster: task.muster });
      const onActivity = ({ text }: Activity) => session.showLive?.([`Supervisor: ${text}`]);
      const question = { agent, workspace, schema, tries, silence, problems: credentialInAnswer };
      return { actor, ...(await askAgent<Answer>({ ...question, task: { ...task, prompt, onActivity } })) };
    },
  );
  site.signal.throwIfAborted();
  session.say(`Supervisor: ${describeSpend(asked.spend)}`);
  if ('answer' in asked) return asked;
  const { ending, text } = asked.failure;
  throw new Refusal('supervisor-failed', describeFailure('supervisor', ending, clip(text, 2000)), ['muster orient']);
}
