import * as v from 'valibot';
import { shellWord } from '../kernel/text.ts';
import type { Command } from './command.ts';

/** One input of a command, as the command line sees it. */
export interface Flag {
  key: string;
  /** Without its dashes. */
  name: string;
  type: 'boolean' | 'number' | 'list' | 'text';
  required: boolean;
  positional: boolean;
  byDefault: unknown;
  choices?: readonly string[];
  description: string;
}

const TYPES: Record<string, Flag['type']> = { boolean: 'boolean', number: 'number', array: 'list' };

export const flagsOf = ({ input, positionals = [] }: Command): Flag[] =>
  Object.entries(input).map(([key, outer]) => {
    const schema = ('wrapped' in outer ? outer.wrapped : outer) as v.GenericSchema & { options?: string[] };
    return {
      key,
      name: key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
      type: TYPES[schema.type] ?? 'text',
      required: schema === outer,
      positional: positionals.includes(key),
      byDefault: v.getDefault(outer),
      choices: schema.options,
      description: v.getDescription(schema) ?? '',
    };
  });

/** The command line that gives `input`, fit to paste. */
export function commandLineOf(name: string, command: Command, input: Record<string, unknown>) {
  const valuesOf = (key: string) => [input[key] ?? []].flat().map((value) => shellWord(String(value)));
  const options = flagsOf(command).flatMap(({ key, name, type, positional, byDefault }) => {
    if (positional || input[key] === byDefault || input[key] === undefined) return [];
    return type === 'boolean'
      ? [input[key] ? `--${name}` : `--no-${name}`]
      : valuesOf(key).map((value) => `--${name} ${value}`);
  });
  const positionals = (command.positionals ?? []).flatMap(valuesOf);
  const dashed = positionals.some((word) => /^'?-./.test(word));
  return ['muster', name, ...(dashed ? [...options, '--', ...positionals] : [...positionals, ...options])].join(' ');
}
