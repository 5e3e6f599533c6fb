import * as v from 'valibot';

/** One event can hold a whole file or a whole plan. */
export const MOST_EVENT_BYTES = 32 * 1024 * 1024;

/** A member that a release may drop or change without the rest of its event being lost. */
export const maybe = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);
export const words = v.fallback(v.string(), '');
export const tally = v.fallback(v.pipe(v.number(), v.finite(), v.minValue(0)), 0);

/** Reads lines of JSON. A line of any other shape gives undefined: programs print more than Muster needs. */
export function lineReader<Schema extends v.GenericSchema>(schema: Schema) {
  const json = v.pipe(v.string(), v.parseJson(), schema);
  return (line: string): v.InferOutput<Schema> | undefined => {
    const parsed = v.safeParse(json, line);
    return parsed.success ? parsed.output : undefined;
  };
}
