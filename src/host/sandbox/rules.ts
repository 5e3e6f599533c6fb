import { realPath } from '../git/paths.ts';

/** What a confined process may do at a path and below it. With no rule it may read. */
export interface Rule {
  path: string;
  allow: 'write' | 'read' | 'nothing';
  /** For a hidden config file: a copy without its credentials, and the variable that can point a tool at it. */
  standIn?: { file: string; variable?: string };
}

/** Outer paths first, so that the innermost rule decides. Of two rules for one path the later one stands. */
export function ordered(rules: Rule[]): Rule[] {
  // People turn a history or config file off by pointing it at /dev/null, which must not be hidden in its place.
  const real = rules.map((rule) => ({ ...rule, path: realPath(rule.path) })).filter(({ path }) => path !== '/dev/null');
  return [...new Map(real.map((rule) => [rule.path, rule])).values()].sort((a, b) => a.path.length - b.path.length);
}
