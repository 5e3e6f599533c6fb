import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '../host/workspace/types.ts';
import { fillTemplate } from '../kernel/text.ts';
import projectInstructions from './prompts/project-instructions.md?raw';
import type { AgentTask } from './types.ts';

const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'];

/**
 * Programs run with the project's settings off, which also keeps its instruction files from them, so the prompt points
 * to those. A reviewer's does not: the worker may have written them.
 */
export function promptFor(task: AgentTask, { dir }: Pick<Workspace, 'dir'>) {
  // At the start of a prompt, these would call one of the program's own commands.
  const prompt = /^\s*[/$!]/.test(task.prompt) ? `Your task:\n\n${task.prompt}` : task.prompt;
  const files =
    task.role === 'reviewer' || task.role === 'closer'
      ? []
      : INSTRUCTION_FILES.filter((file) => existsSync(join(dir, file)));
  return files.length === 0 ? prompt : fillTemplate(projectInstructions, { prompt, files: files.join(' and ') });
}
