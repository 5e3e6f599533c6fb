import * as v from 'valibot';

export const described = <Schema extends v.GenericSchema>(description: string, schema: Schema) =>
  v.pipe(schema, v.description<v.InferOutput<Schema>, string>(description));

const words = v.pipe(v.string(), v.regex(/\S/, 'must not be empty'));

export const text = (description: string) => described(description, words);
export const optionalText = (description: string) => v.optional(text(description));
/** A flag that can be given many times. */
export const texts = (description: string) => v.optional(described(description, v.array(words)), []);
export const flag = (description: string, byDefault = false) =>
  v.optional(described(description, v.boolean()), byDefault);
export const choice = <const Options extends readonly string[]>(description: string, options: Options) =>
  described(description, v.picklist(options, `must be one of ${options.join(', ')}`));

export function whole(description: string, least: number, most: number) {
  const message = `must be a whole number from ${least} to ${most}`;
  return described(
    description,
    v.pipe(v.number(message), v.integer(message), v.minValue(least, message), v.maxValue(most, message)),
  );
}
