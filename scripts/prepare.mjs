// Runs after `npm ci`, before `npm pack`, and in the clone that npm makes to install from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const root = realpathSync(join(import.meta.dirname, '..'));
const npm = (...args) => execFileSync('npm', args, { cwd: root, stdio: 'inherit' });

// With `npm install --global <git URL>`, npm passes --global on to the install that should prepare its clone.
// So the clone gets no dependencies, and a link to it, soon to dangle, takes the place of the package.
if (!existsSync(join(root, 'node_modules', 'tsx')))
  npm('ci', '--ignore-scripts', '--include=dev', '--global=false', '--location=project', `--prefix=${root}`);
const installed = join(process.env.npm_config_global_prefix ?? root, 'lib', 'node_modules', 'passmuster');
const isLinkToClone = () => lstatSync(installed).isSymbolicLink() && realpathSync(installed) === root;
if (!process.env._PACOTE_NO_PREPARE_ && root.includes('git-clone') && existsSync(installed) && isLinkToClone()) {
  rmSync(installed);
  mkdirSync(installed);
  // The link displaced the dependencies too, so they travel inside this one package.
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  writeFileSync(
    join(root, 'package.json'),
    JSON.stringify({ ...manifest, bundleDependencies: Object.keys(manifest.optionalDependencies) }),
  );
}

npm('run', '--silent', '--global=false', `--prefix=${root}`, 'build');
