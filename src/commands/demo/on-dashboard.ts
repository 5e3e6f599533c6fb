import type { Session, Surfaces } from '../../project/session.ts';
import type { InputOf } from '../command.ts';
import { type dashboardFlags, dashboardFor } from '../ui/dashboard.ts';
import { setScene, tellStory } from './story.ts';

/** Serves the demo's project while its story plays, and afterwards, until the caller interrupts. */
export async function playOnDashboard(
  surfaces: Surfaces,
  caller: Session,
  owner: Session,
  flags: InputOf<typeof dashboardFlags>,
) {
  const quiet: Session = { ...owner, say() {}, showLive() {} };
  await setScene(quiet);
  const stopping = caller.interruption();
  let story = Promise.resolve();
  function onListening() {
    story = tellStory(quiet).then(
      () => caller.say('The scripted run has ended. The inbox is yours.'),
      (error) => void (stopping.aborted || caller.say(`The scripted run failed: ${error.message}`)),
    );
  }
  const dashboard = dashboardFor(owner, owner.cwd, flags);
  await surfaces.dashboard(caller, { ...dashboard, open: flags.open && caller.writer.by === 'person', onListening });
  await story;
}
