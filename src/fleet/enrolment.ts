import { EXIT, Refusal } from '../kernel/refusal.ts';
import { enrolCommand } from '../project/enrol-command.ts';
import type { Post } from './post.ts';

/** A fleet's machines take jobs only from enrolled machines, and count only their results. */
export async function requireEnrolled({ enrolled, self }: Post) {
  const machine = await enrolled(self);
  if (machine) return machine;
  throw new Refusal(
    'not-enrolled',
    'This machine is not enrolled, so nothing that it ran would count. An owner runs this on their own machine; then try again.',
    [`${enrolCommand('machine', self)} && muster sync`],
    EXIT.owner,
  );
}
