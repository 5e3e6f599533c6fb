import type { ProcessSpec } from '../../host/process/types.ts';
import type { Access, Workspace } from '../../host/workspace/types.ts';
import type { Call } from '../call.ts';
import type { Conversation } from './conversation.ts';

type Launch = Pick<ProcessSpec, 'argv' | 'env'> & { access?: Access };

/** Runs an ACP agent. The SDK is large, and loads only now. */
export async function runAcp(call: Call, workspace: Workspace, launch: Launch, talk: Omit<Conversation, 'cwd'>) {
  const { converse } = await import('./conversation.ts');
  return converse(call, call.start(workspace, { ...launch, input: 'open' }), { ...talk, cwd: workspace.dir });
}
