import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { credentialIn } from '../../kernel/credentials.ts';
import { isWithin } from '../git/paths.ts';
import { formatSettings, type Setting } from '../git/settings.ts';
import type { Repository } from '../git/types.ts';
import { type Environment, homeOf } from '../workspace/places.ts';
import type { Rule } from './rules.ts';

const SECRET_KEY = /^credential\.|extraheader|cookiefile|token|password|pass$|secret|apikey/i;
const USER_IN_URL = /https?:\/\/[^\s/]+@/;
const isSecret = ({ key, value }: Setting) =>
  SECRET_KEY.test(key) || USER_IN_URL.test(`${key} ${value}`) || credentialIn(`${key} ${value}`) !== undefined;

// A value that names a variable holds no secret, and works once the owner passes that variable on.
const SECRET_LINE = /^.*(_auth|_password|authToken|authIdent)\w*"?\s*[=: ](?!\s*"?\$\{).*$/gim;

/** Config files that tools need and that hold credentials are hidden behind copies without them, made in `folder`. */
export function standIns(repository: Repository, settings: Setting[], env: Environment, folder: string): Rule[] {
  const home = homeOf(env);
  const gitFiles = new Set(settings.filter(isSecret).map(({ file }) => file));
  const forGit = [...gitFiles]
    .filter((path) => isAbsolute(path) && !isWithin(repository.gitDir, path))
    .map((path) => ({
      path,
      text: formatSettings(settings.filter((setting) => setting.file === path && !isSecret(setting))),
      variable: path.endsWith('/etc/gitconfig') ? 'GIT_CONFIG_SYSTEM' : 'GIT_CONFIG_GLOBAL',
    }));
  const forPackages = [
    {
      path: env.NPM_CONFIG_USERCONFIG ?? env.npm_config_userconfig ?? join(home, '.npmrc'),
      variable: 'npm_config_userconfig',
    },
    { path: join(home, '.yarnrc'), variable: undefined },
    { path: join(home, '.yarnrc.yml'), variable: undefined },
  ]
    .filter(({ path }) => existsSync(path))
    .flatMap((file) => {
      const original = readFileSync(file.path, 'utf8');
      const text = original.replace(SECRET_LINE, '');
      return text === original ? [] : { ...file, text };
    });
  return [...forGit, ...forPackages].map(({ path, text, variable }, at) => {
    const file = join(folder, `stand-in-${at}`);
    writeFileSync(file, text);
    return { path, allow: 'nothing', standIn: { file, variable } };
  });
}
