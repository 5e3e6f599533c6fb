// Lets tsx load `file?raw` as the bundler and Vitest do.
import { readFile } from 'node:fs/promises';

export async function load(url, context, next) {
  if (!new URL(url).searchParams.has('raw')) return next(url, context);
  const text = await readFile(new URL(url), 'utf8');
  return { format: 'module', source: `export default ${JSON.stringify(text)};`, shortCircuit: true };
}
