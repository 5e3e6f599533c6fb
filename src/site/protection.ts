import type { Config } from '../host/config/schema.ts';
import { availableSandbox } from '../host/sandbox/detect.ts';
import type { Protection } from '../host/workspace/types.ts';
import { Refusal } from '../kernel/refusal.ts';
import { confirm, type Session } from '../project/session.ts';

export const describeProtection = (protection: Protection) =>
  protection === 'off' ? 'sandbox off: agents and checks can reach whatever you can' : `sandbox on (${protection})`;

export async function chooseProtection(config: Config, { prompter }: Session): Promise<Protection> {
  if (config.sandbox === 'off') return 'off';
  const sandbox = await availableSandbox();
  if (sandbox.protection) return sandbox.protection;
  const question = `${sandbox.why}\nTo get one: ${sandbox.hints.join(', or ')}\nRun agents and checks unconfined, this once?`;
  if (prompter && (await confirm(prompter, question))) return 'off';
  throw new Refusal(
    'no-sandbox',
    `${sandbox.why} Without a sandbox Muster runs only if the owner sets "sandbox: off" in muster.yaml.`,
    sandbox.hints,
  );
}
