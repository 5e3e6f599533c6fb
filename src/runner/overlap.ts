import picomatch from 'picomatch';

function shapeOf(given: string) {
  const pattern = given.replace(/^\.?\/+|\/+$/g, '') || '.';
  const { base, isGlob } = picomatch.scan(pattern, { unescape: true });
  const fixed = isGlob ? base : pattern;
  return {
    pattern,
    isGlob,
    /** The folder or file under which everything that it matches lies. */
    root: fixed === '.' || fixed === '' ? '' : `${fixed}/`,
    extension: /\.\w+$/.exec(pattern.slice(pattern.lastIndexOf('/') + 1))?.[0],
  };
}

function mayMeet(one: string, other: string) {
  if (one === other) return true;
  const [a, b] = [shapeOf(one), shapeOf(other)];
  if (!a.root.startsWith(b.root) && !b.root.startsWith(a.root)) return false;
  if (a.isGlob && b.isGlob) return !a.extension || !b.extension || a.extension === b.extension;
  const [glob, path] = a.isGlob ? [a, b] : [b, a];
  // A plain path with no extension may be a folder, and so hold anything.
  if (!glob.isGlob || !path.extension || glob.root.startsWith(path.root)) return true;
  return picomatch.isMatch(path.pattern, [glob.pattern, `${glob.pattern}/**`], { dot: true });
}

/** Whether two lists of globs could name the same file, even one that does not exist yet. In doubt, they could. */
export const overlaps = (these: string[], those: string[]) =>
  these.some((one) => those.some((other) => mayMeet(one, other)));
