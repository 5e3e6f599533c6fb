import type { Choice } from './choices.tsx';

export const RUN_ENDED = 'The run has ended';

/** Takes a unit, or a brief by way of its plan, as far as the gate. */
export const building = (id: string, label: string): Choice => ({
  label,
  primary: true,
  act: (run) => (id.startsWith('b-') ? run('go', { brief: id }, RUN_ENDED) : run('run', { ids: [id] }, RUN_ENDED)),
});
