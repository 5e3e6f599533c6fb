import type { ChangedFile } from '../change.ts';
import { type Language, languageOf, splitRust, withoutComments } from '../source.ts';

/** What a stub does when it is called. `anything` is new each time; `steady` is the same for the same arguments. */
export type Manner = 'nothing' | 'anything' | 'steady' | 'false' | 'throws' | 'unfinished';

const CLASS = /^(?:export )?(?:default )?(?:abstract )?class (\w+)/;

/** A statement that stands in for code yet to be written. */
const PLACEHOLDER =
  /throw new Error\((['"`])[^'"`\n$]*(?:not (?:yet )?implemented|unimplemented|\btodo\b)[^'"`\n$]*\1\)|raise NotImplementedError(?:\((['"])[^'"\n]*\2\))?/gi;

/** In a class it may be an abstract method, which is finished as it is. */
export const newPlaceholder = ({ before, after }: ChangedFile) =>
  after
    .split(/^(?=\S)/m)
    .flatMap((block) => (CLASS.test(block) ? [] : (block.match(PLACEHOLDER) ?? [])))
    .find((statement) => !before.includes(statement));

const DECLARES: Record<Language, RegExp> = {
  js: /^(?:export )?(?:default )?(?:async )?(?:function\*? ?|class |const |let |var )([\w$]+)|^(?:module\.)?exports\.(\w+) =/gm,
  python: /^(?:(?:async )?def|class) (\w+)|^([A-Za-z]\w*)(?::[^=\n]+)? =/gm,
  rust: /^(?:pub(?:\(\w+\))? )?(?:async )?fn (\w+)[^{;]*\{/gm,
  go: /^func (\w+)[^\n]*?\{(?=$| )/gm,
};
const METHODS = {
  js: /^(?: {2}| {4}|\t)(?:async )?(?!(?:if|for|while|switch|catch|constructor)\b)(\w+)\([^\n]*\{/gm,
  python: /^ {4}(?:async )?def ([A-Za-z]\w*)/gm,
};

function declarations(path: string, text: string) {
  const language = languageOf(path);
  const found = language ? withoutComments(path, text).matchAll(DECLARES[language]) : [];
  return [...found].map(([head, one, other]) => ({ head, name: one ?? other ?? '' }));
}

/** The top-level names that a change defines and the base did not. One that moved or was only exported is not new. */
export function newNames(files: ChangedFile[]) {
  const old = new Set(files.flatMap(({ path, before }) => declarations(path, before).map(({ name }) => name)));
  const now = files.flatMap(({ path, after }) => declarations(path, after).map(({ name }) => name));
  return new Set(now.filter((name) => !old.has(name)));
}

/** The methods of the classes in `names`, and the new ones of those that the base has, as `[class, method]`. */
function newMethods({ path, before, after }: ChangedFile, language: 'js' | 'python', names: string[]) {
  const methodsIn = (text: string) =>
    withoutComments(path, text)
      .split(/^(?=\S)/m)
      .flatMap((block) => {
        const owner = CLASS.exec(block)?.[1];
        return owner ? [...block.matchAll(METHODS[language])].map(([, method = '']) => [owner, method] as const) : [];
      });
  const old = methodsIn(before);
  return methodsIn(after).filter(
    ([owner, method]) =>
      names.includes(owner) || (old.some(([one]) => one === owner) && !old.some(([, other]) => other === method)),
  );
}

function jsStubs(file: ChangedFile, names: string[], manner: Manner) {
  const { path, after, status } = file;
  const throws = 'throw new Error("stub");';
  const unfinished = newPlaceholder(file) ?? throws;
  const bodies = { nothing: '', anything: 'return Symbol();', false: 'return false;', throws, unfinished };
  const steady = (id: string) =>
    `try { return Symbol.for(${JSON.stringify(id)} + JSON.stringify(arguments)); } catch { return Symbol(); }`;
  const code = (id: string) => `function () { ${manner === 'steady' ? steady(id) : bodies[manner]} }`;
  const stub = (id: string) => (/tsx?$/.test(path) ? `(${code(id)} as any)` : code(id));
  const isNew = status === 'added';
  const isModule = /^export\b/m.test(after);
  if (!isModule && !/\bexports\b/.test(after)) return isNew && manner === 'throws' ? [throws] : [];

  const holder = (name: string) => (isModule || !names.includes(name) ? name : `module.exports.${name}`);
  const declared = names.map((name) => `${isModule ? 'export const ' : ''}${holder(name)} = ${stub(name)};`);
  const methods = newMethods(file, 'js', names).map(
    ([owner, method]) => `${holder(owner)}.prototype.${method} = ${stub(method)};`,
  );
  const whole = /^(?:export default |module\.exports = (?!\{))(?:class )?(\w*)/m.exec(after)?.[1];
  const value = whole && names.includes(whole) ? holder(whole) : stub(path);
  const asWhole = isModule ? `export default ${value};` : `module.exports = Object.assign(${value}, module.exports);`;
  const main = isNew && whole !== undefined ? [asWhole] : [];
  // Without its new types, a test that names them would not compile.
  const types = [...after.matchAll(/^export (?:interface|type) (\w+)/gm)]
    .filter(([head]) => !file.before.includes(head))
    .map(([, name]) => `export type ${name} = any;`);
  return [...declared, ...methods, ...main, ...types];
}

function pythonStubs(file: ChangedFile, names: string[], manner: Manner) {
  const unfinished = `exec(${JSON.stringify(newPlaceholder(file) ?? '1 / 0')})`;
  const results = { nothing: 'None', anything: 'object()', false: 'False', throws: '1 / 0', unfinished };
  const stub =
    manner === 'steady'
      ? `lambda *a, _seen={}, **k: _seen.setdefault(repr((a, k)), object())`
      : `lambda *a, **k: ${results[manner]}`;
  const methods = newMethods(file, 'python', names);
  const stubOf = (name: string) =>
    manner !== 'throws' && methods.some(([owner]) => owner === name)
      ? `type("${name}", (), {"__init__": lambda *a, **k: None})`
      : stub;
  const main = file.status === 'added' && manner === 'throws' ? ['if __name__ == "__main__": 1 / 0'] : [];
  return [
    ...names.map((name) => `${name} = ${stubOf(name)}`),
    ...methods.map((parts) => `${parts.join('.')} = ${stub}`),
    ...main,
  ];
}

/** A typed function cannot return just anything, so these stubs end the process, which no test can expect. */
function typedStubs({ path, before, after }: ChangedFile, names: string[], ending: string) {
  const wiring = (after.match(/^(?:(?:pub )?(?:mod|use) [^;]+;|package \w+)/gm) ?? []).filter(
    (line) => !before.includes(line) && (!line.includes('use ') || names.some((name) => line.includes(name))),
  );
  const added = declarations(path, after).filter(({ name }) => names.includes(name));
  return [...wiring, ...added.map(({ head }) => `${head} ${ending} }`)];
}

/** A file's new lines, each behind a comment sign. */
export function asComments({ before, after }: ChangedFile, sign: string) {
  const old = new Set(before.split('\n'));
  return after
    .split(/[\n\r\u2028\u2029]/)
    .filter((line) => !old.has(line) && !/SPDX|copyright|licen[sc]e/i.test(line))
    .map((line) => `${sign} ${line}`);
}

/**
 * A source file as the base has it, with a stub for each new name and the new text in comments. `hasStubs` is false
 * when only the comments set it apart. A stub that does not compile fails the check, which errs towards accepting.
 */
export function stubbed(file: ChangedFile, language: Language, fresh: Set<string>, manner: Manner) {
  const { path, before, after } = file;
  const wordsOf = (text: string) => new Set(withoutComments(path, text).match(/[\w$]+/g));
  const old = wordsOf(before);
  const names = [...wordsOf(after)].filter((word) => fresh.has(word) && !old.has(word));
  const comments = asComments(file, language === 'python' ? '#' : '//');

  let kept = before;
  let stubs: string[];
  if (language === 'js') stubs = jsStubs(file, names, manner);
  else if (language === 'python') stubs = pythonStubs(file, names, manner);
  else if (language === 'go') stubs = typedStubs(file, names, 'go panic("stub"); select {}');
  else {
    const [was, now] = [splitRust(before), splitRust(after)];
    const testsChanged = was.tests.join() !== now.tests.join();
    stubs = typedStubs({ ...file, after: now.product }, names, 'std::process::abort()');
    if (testsChanged) [kept, stubs] = [was.product, [...stubs, ...now.tests]];
  }
  return { text: [kept, ...stubs, ...comments, ''].join('\n'), hasStubs: stubs.length > 0 };
}
