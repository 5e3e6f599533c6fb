import { tmpdir } from 'node:os';
import type { Workspace } from '../../host/workspace/types.ts';
import { Refusal } from '../../kernel/refusal.ts';
import { Call } from '../call.ts';
import { findProgram } from '../detect.ts';
import { promptFor } from '../prompt.ts';
import type { Agent, AgentTask, Owner, Profile } from '../types.ts';
import { inPrivateHome, whileRenewing } from './home.ts';
import type { Driver, Program } from './types.ts';

/** An agent for one of the supported programs: found on the owner's PATH, and run with a state folder of its own. */
export function programAgent(profile: Profile, owner: Owner, program: Program, drive: Driver): Agent {
  async function settle(home: string) {
    const path = await findProgram(program.name, owner.env);
    if (!path) {
      const install = `npm install --global ${program.package}`;
      throw new Refusal('agent-missing', `The agent program ${program.name} was not found on PATH.`, [install]);
    }
    const { billing, ...footing } = await program.settle(owner, home, path);
    if (!billing) {
      throw new Refusal('agent-logged-out', `${program.name} has neither a login nor an API key.`, [program.login]);
    }
    return { ...footing, billing, path, home };
  }

  function run(task: AgentTask, workspace: Workspace) {
    const call = new Call(task);
    return inPrivateHome(workspace.temp, async (home) => {
      const prompt = promptFor(task, workspace);
      const footing = await settle(home);
      return whileRenewing(
        footing.renewal,
        drive({ ...footing, call, owner, workspace, model: profile.model, prompt }),
      );
    }).catch((error) => call.neverStarted(error));
  }

  const probe = () => inPrivateHome(tmpdir(), async (home) => ({ billing: (await settle(home)).billing }));
  return { profile, probe, run };
}
