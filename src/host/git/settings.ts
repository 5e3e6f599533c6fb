import { type GitOptions, git, records } from './run.ts';
import type { Repository } from './types.ts';

export interface Setting {
  /** The file that sets it; empty for the environment. */
  file: string;
  key: string;
  value: string;
}

/** All of the owner's git config, in the order in which git reads it. */
export async function readSettings(repository: Repository, options?: GitOptions): Promise<Setting[]> {
  const fields = records(await git(repository, ['config', '--list', '--show-origin', '-z'], options));
  return fields.flatMap((origin, at) => {
    if (at % 2 === 1) return [];
    const [key = '', ...lines] = (fields[at + 1] ?? '').split('\n');
    return {
      file: origin.startsWith('file:') ? origin.slice(5) : '',
      key,
      value: lines.length ? lines.join('\n') : 'true',
    };
  });
}

/** The text of a config file. */
export function formatSettings(settings: Pick<Setting, 'key' | 'value'>[]) {
  const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  return settings
    .map(({ key, value }) => {
      const [section, ...middle] = key.split('.');
      const name = middle.pop();
      return `[${section}${middle.length ? ` ${quoted(middle.join('.'))}` : ''}]\n\t${name} = ${quoted(value)}\n`;
    })
    .join('');
}
