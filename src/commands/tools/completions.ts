import { defineCommand } from '../command.ts';
import { choice } from '../inputs.ts';
import { surfacesOf } from './surfaces.ts';

export default defineCommand({
  input: { shell: choice('bash, zsh or fish.', ['bash', 'zsh', 'fish']) },
  positionals: ['shell'],
  help: `To install:
  muster completions bash > ~/.local/share/bash-completion/completions/muster
  muster completions zsh > "\${fpath[1]}/_muster"
  muster completions fish > ~/.config/fish/completions/muster.fish`,
  run: async ({ shell }, context) => ({ shell, script: await surfacesOf(context).completions(shell) }),
  show: ({ script }) => script,
});
