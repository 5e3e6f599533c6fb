import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import { messageOf, Refusal } from '../../kernel/refusal.ts';
import { suggest } from '../../kernel/suggest.ts';
import { shellWord } from '../../kernel/text.ts';
import { decodeText, readUserFile } from '../text-file.ts';
import { type Config, configSchema, configWith } from './schema.ts';

export const CONFIG_FILE = 'muster.yaml';
const MAX_BYTES = 1024 * 1024;

type Path = (string | number)[];

function knownKeysAt(path: Path) {
  type Node = { wrapped?: Node; entries?: Record<string, Node>; value?: Node };
  const unwrap = (node?: Node) => node?.wrapped ?? node;
  const schema = path.reduce(
    (node, key) => unwrap(node?.entries?.[key] ?? node?.value),
    configSchema as Node | undefined,
  );
  return Object.keys(schema?.entries ?? {});
}

function describe(issue: v.BaseIssue<unknown>, path: Path) {
  const key = path.join('.');
  if (path.length === 0) return 'it must be a list of "key: value" lines';
  if (issue.expected === 'never') {
    const known = knownKeysAt(path.slice(0, -1));
    const meant = suggest(String(path.at(-1)), known);
    return `unknown key "${key}". ${meant ? `Did you mean "${meant}"?` : `The keys here are ${known.join(', ')}`}`;
  }
  if (issue.expected === 'string' && typeof issue.input !== 'object')
    return `${key} must be text: put ${issue.received} in quotes`;
  if (issue.expected === 'boolean') return `${key} must be true or false, not ${issue.received}`;
  if (issue.expected === 'number') return `${key} must be a number, with no quotes or unit, not ${issue.received}`;
  if (issue.type === 'integer') return `${key} must be a whole number, not ${issue.received}`;
  if (issue.type === 'picklist' || issue.type.endsWith('_value'))
    return `${key} must be ${issue.expected}, not ${issue.received}`;
  if (issue.expected === 'Array') return `${key} must be a list, such as [${issue.received}]`;
  return issue.message.startsWith('must') ? `${key} ${issue.message}` : `${key}: ${issue.message}`;
}

export function parseConfig(text: string, file: string): Config {
  const lines = new LineCounter();
  // The parser takes a lone CR for text, so a comment would swallow every key after it.
  const document = parseDocument(text.replace(/\r(?!\n)/g, '\n'), { lineCounter: lines, prettyErrors: false });
  const refusal = (offset: number, cause: string) =>
    new Refusal('bad-config', `${file}:${lines.linePos(offset).line || 1}: ${cause}`, [
      `\${EDITOR:-vi} ${shellWord(file)}`,
    ]);
  function offsetOf(path: Path): number {
    const parent = document.getIn(path.slice(0, -1), true);
    const key = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : parent;
    return (isNode(key) && key.range?.[0]) || 0;
  }

  const [problem] = [...document.errors, ...document.warnings];
  if (problem) throw refusal(problem.pos[0], problem.message);
  let given: unknown;
  try {
    // A key with nothing after it, as when its entries are commented out, means its default.
    given = document.toJS({ reviver: (_, value) => value ?? undefined }) ?? {};
  } catch (error) {
    throw refusal(0, `${messageOf(error)}. A value that begins with * needs quotes.`);
  }
  const result = v.safeParse(configSchema, Array.isArray(given) ? '' : given, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    const path = (issue.path ?? []).map(({ key }) => key as string | number);
    throw refusal(offsetOf(path), describe(issue, path));
  }
  for (const [role, profile] of Object.entries(result.output.roles))
    if (profile && !Object.hasOwn(result.output.profiles, profile))
      throw refusal(
        offsetOf(['roles', role]),
        `roles.${role} names the profile "${profile}", which is not under profiles`,
      );
  return result.output;
}

/** The config of the owner's checkout. Without a file, every key has its default. */
export function loadConfig(root: string) {
  const file = join(root, CONFIG_FILE);
  if (lstatSync(file, { throwIfNoEntry: false }))
    return parseConfig(decodeText(readUserFile(file, MAX_BYTES), file), file);
  const misnamed = join(root, 'muster.yml');
  if (existsSync(misnamed))
    throw new Refusal('bad-config', `Muster reads ${CONFIG_FILE}, not muster.yml.`, [
      `mv ${shellWord(misnamed)} ${shellWord(file)}`,
    ]);
  return configWith();
}
