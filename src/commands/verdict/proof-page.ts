import { BRIEF } from '../../domain/briefs/model.ts';
import { find, resolve } from '../../domain/kind.ts';
import { UNIT } from '../../domain/work/model.ts';
import type { Context } from '../../project/context.ts';
import { proofPage } from '../../verdict/page/page.ts';
import { isBriefId } from '../running/units-named.ts';
import { writeOutput } from './output-file.ts';

/** `muster proof --html`. */
export async function givePage(
  context: Context,
  proofs: { id: string; diff: string | undefined }[],
  { id, out }: Record<'id' | 'out', string | undefined>,
): Promise<{ html: string } | { file: string }> {
  const state = await context.read();
  const brief = id && isBriefId(id) ? resolve(state, BRIEF, id) : undefined;
  const shown = proofs.map((proof) => ({ unit: find(state, UNIT, proof.id), diff: proof.diff }));
  const html = await proofPage(state, brief, shown);
  if (!out) return { html };
  writeOutput(context, out, html, /<meta name="generator" content="Muster">/);
  return { file: out };
}
