import { type Listing, listing } from './command.ts';
import { ownerCommands } from './owner/table.ts';
import { planningCommands } from './planning/table.ts';
import { projectCommands } from './project/table.ts';
import { recordCommands } from './records/table.ts';
import { runningCommands } from './running/table.ts';
import { toolCommands } from './tools/table.ts';
import { uiCommands } from './ui/table.ts';
import { verdictCommands } from './verdict/table.ts';
import { workCommands } from './work/table.ts';

const demo = listing(
  'demo',
  'cli',
  'Watch the whole pipeline run, with a scripted agent.',
  () => import('./demo/demo.ts'),
);

export const GROUPS: [title: string, commands: Listing[]][] = [
  ['Set up', [demo, ...projectCommands]],
  ['From a brief', planningCommands],
  ['Run and deliver', runningCommands],
  ['Units of work', workCommands],
  ['The record', recordCommands],
  ['The owner', ownerCommands],
  ['The dashboard', uiCommands],
  ['For others to check', verdictCommands],
  ['Inside other tools', toolCommands],
];

export const COMMANDS = GROUPS.flatMap(([, commands]) => commands);
