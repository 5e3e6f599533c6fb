import type { Tool } from '@modelcontextprotocol/server';
import type { Listing } from '../../commands/command.ts';
import { type Flag, flagsOf } from '../../commands/flags.ts';

export const toolName = ({ name }: Listing) => name.replaceAll(' ', '_');

const TYPES = {
  boolean: { type: 'boolean' },
  number: { type: 'number' },
  list: { type: 'array', items: { type: 'string' } },
  text: { type: 'string' },
};

const propertyOf = ({ type, choices, description, byDefault }: Flag) => ({
  ...TYPES[type],
  ...(choices && { enum: [...choices] }),
  ...(byDefault === true && { default: true }),
  description,
});

export async function toolOf(listing: Listing): Promise<Tool> {
  const flags = flagsOf(await listing.load());
  const required = flags.filter((flag) => flag.required).map(({ key }) => key);
  return {
    name: toolName(listing),
    description: listing.summary,
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(flags.map((flag) => [flag.key, propertyOf(flag)])),
      ...(required.length > 0 && { required }),
    },
  };
}

/** Reaches every command that has no tool of its own, at the price of one. */
export const ANY_COMMAND = {
  name: 'other',
  description: 'Run any other Muster command. With no name it lists them.',
  inputSchema: {
    type: 'object',
    properties: {
      name: { type: 'string', description: 'The words after "muster", without flags or ids.' },
      input: { type: 'object', description: 'Its input by field name.', additionalProperties: true },
      help: { type: 'boolean', description: 'Describe its input, and do not run it.' },
    },
  },
} satisfies Tool;
