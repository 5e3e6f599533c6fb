import type { Edit } from './edit.ts';
import { append, drop, type Path, parseLoosely, valueAt } from './json-text.ts';

/** A value at `path`, or with `listed` an item of the array there. */
export interface Setting {
  path: string[];
  value: unknown;
  listed?: boolean;
  /** Whether a value is Muster's, given as JSON. Without this, only an equal one is. */
  ours?: RegExp;
}

const isObject = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value);

function pathsOfOurs(text: string, { path, value, listed, ours }: Setting): Path[] {
  const isOurs = (found: unknown) =>
    found !== undefined && (ours?.test(JSON.stringify(found)) ?? JSON.stringify(found) === JSON.stringify(value));
  const found = valueAt(text, path);
  if (!listed) return isOurs(found) ? [path] : [];
  return Array.isArray(found) ? found.flatMap((item, index) => (isOurs(item) ? [[...path, index]] : [])).reverse() : [];
}

function unset(text: string, setting: Setting) {
  let result = text;
  for (const path of pathsOfOurs(text, setting)) {
    result = drop(result, path);
    for (let parent = path.slice(0, -1); parent.length > 0; parent = parent.slice(0, -1))
      if (Object.keys(valueAt(result, parent) ?? [0]).length === 0) result = drop(result, parent);
  }
  return result;
}

function set(given: string, setting: Setting, eol: string) {
  const { path, value, listed } = setting;
  // What the user has made of ours stays, unless it names a copy of Muster that is no longer the one to use.
  const outdated = (found: string) => found.includes('muster.js') && found !== JSON.stringify(value);
  const stale = pathsOfOurs(given, setting).some((at) => outdated(JSON.stringify(valueAt(given, at))));
  const text = stale ? unset(given, setting) : given;
  for (const [depth, key] of path.entries()) {
    const parent = path.slice(0, depth);
    if (!isObject(valueAt(text, parent))) throw new Error(`${parent.join('.') || 'its top level'} is not an object`);
    if (valueAt(text, [...parent, key]) !== undefined) continue;
    const nested = path.slice(depth + 1).reduceRight((inner, name) => ({ [name]: inner }), listed ? [value] : value);
    return append(text, parent, key, nested, eol);
  }
  if (!listed || pathsOfOurs(text, setting).length > 0) return text;
  if (!Array.isArray(valueAt(text, path))) throw new Error(`${path.join('.')} is not a list`);
  return append(text, path, undefined, value, eol);
}

/** A new file begins as `bare`, and one that is left with no more than that goes. */
export function jsonEdit(file: string, dialect: 'strict' | 'comments', settings: Setting[], bare = {}): Edit {
  const parse = dialect === 'strict' ? JSON.parse : parseLoosely;
  function checked(text: string) {
    parse(text);
    return text;
  }
  return {
    file,
    add: (text, eol) =>
      checked(
        settings.reduce(
          (result, setting) => set(result, setting, eol),
          text.trim() ? checked(text) : `${JSON.stringify(bare, null, 2)}\n`.replaceAll('\n', eol),
        ),
      ),
    remove(text) {
      const left = text.trim() && checked(settings.reduce(unset, checked(text)));
      return left !== text && ['{}', JSON.stringify(bare)].includes(left.replace(/\s/g, '')) ? '' : left || text;
    },
  };
}
