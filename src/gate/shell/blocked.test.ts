import { expect, test } from 'vitest';
import { blockedCommands } from './blocked.ts';

// These are only ever parsed.
const isBlocked = (script: string) =>
  blockedCommands([script], ['terraform apply', 'git reset --hard', 'kubectl *']).length > 0;

test.each([
  'git push',
  'cd a && /usr/bin/git -C . -c a=b push origin main 2>&1 | tail',
  `/bin/bash -lc 'npm test; git "push"'`,
  'A=1 env -u B timeout 5 npm --prefix a publish',
  'echo "$(sudo id)"',
  'echo `git push`',
  'if true; then\n  cargo publish\nfi',
  'bash <<EOF\ngit push\nEOF',
  'cat <<EOF\ntext\nEOF\ngit \\\n push',
  'python3 -m twine upload dist/*',
  'rm -fr ~/',
  'rm -r -f "$HOME"',
  'terraform apply -auto-approve',
  'git reset HEAD~1 --hard',
  'kubectl get pods',
])('blocks %j', (script) => expect(isBlocked(script)).toBe(true));

test.each([
  'git commit -m "do not git push; sudo is bad"',
  `git commit -m "$(cat <<'EOF'\ndon't (ever)\ngit push\nEOF\n)"`,
  "cat > deploy.sh <<'EOF'\nsudo make install\n$(git push)\nEOF",
  'grep -rn sudo . # git push',
  'git stash push -m wip',
  'git log --grep push',
  'npm publish --dry-run',
  'npm run publish:docs',
  'command -v sudo',
  'echo a > sudo',
  'rm -rf ./build /tmp/x ~/.cache/mine "$DIR"/',
  'git reset --soft HEAD~1',
  'terraform plan',
  `${'$('.repeat(5000)} "unclosed`,
])('lets pass %#', (script) => expect(isBlocked(script)).toBe(false));
