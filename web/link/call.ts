import type { Line, Progress } from '../../src/surfaces/http/api.ts';
import type { DataOf, InputOf, Name } from './commands.ts';
import { request } from './pulse.ts';

export interface Refused {
  code: string;
  message: string;
  hints: string[];
}

export type Answer<Data> = { ok: true; data: Data; exit: number; text: string } | { ok: false; error: Refused };

export const CUT_OFF: Refused = {
  code: 'unreachable',
  message: 'The dashboard’s server did not answer, so this may or may not have been recorded.',
  hints: ['muster ui'],
};

async function* linesOf({ body }: Response): AsyncGenerator<Line> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (rest + part.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line);
  }
  if (rest) yield JSON.parse(rest);
}

/** Runs one of Muster's commands. Never throws. */
export async function call<Called extends Name>(
  name: Called,
  input: InputOf<Called>,
  onProgress?: (progress: Progress) => void,
) {
  let answer = { ok: false, error: CUT_OFF } as Answer<DataOf<Called>>;
  try {
    const response = await request(`commands/${name}`, { method: 'POST', body: JSON.stringify(input) });
    for await (const line of linesOf(response))
      if ('ok' in line) answer = line as typeof answer;
      else onProgress?.(line);
  } catch {
    // The answer stays that it was cut off.
  }
  return answer;
}
