import { join } from 'node:path';
import { ownersHome } from './home.ts';

/** The owner's variables that match a pattern or have a given name. */
export const variables = (env: NodeJS.ProcessEnv, ...wanted: (RegExp | string)[]): Record<string, string> =>
  Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      value && wanted.some((one) => (typeof one === 'string' ? one === name : one.test(name))) ? [[name, value]] : [],
    ),
  );

/** Blanks keys, so that they stay withheld even where the config's `env` passes them on. */
export const withheld = (env: NodeJS.ProcessEnv, names: string[]): Record<string, string> =>
  Object.fromEntries(names.filter((name) => env[name]).map((name) => [name, '']));

export type Cloud = 'aws' | 'google' | 'azure';

/** The credentials of clouds, for a program that is set up to get its model from them. */
export function cloudCredentials(env: NodeJS.ProcessEnv, clouds: Cloud[]) {
  const home = ownersHome(env);
  const known = {
    aws: {
      names: /^AWS_/,
      files: [
        join(home, '.aws'),
        env.AWS_CONFIG_FILE,
        env.AWS_SHARED_CREDENTIALS_FILE,
        env.AWS_WEB_IDENTITY_TOKEN_FILE,
      ],
    },
    google: {
      names: /^(GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_|VERTEX_)|GCLOUD_PROJECT|CLOUD_ML_REGION|VERTEX_)/,
      files: [join(home, '.config/gcloud'), env.GOOGLE_APPLICATION_CREDENTIALS],
    },
    azure: { names: /^AZURE_/, files: [join(home, '.azure')] },
  };
  return {
    names: clouds.map((cloud) => known[cloud].names),
    files: clouds.flatMap((cloud) => known[cloud].files).filter((file) => file !== undefined),
  };
}
