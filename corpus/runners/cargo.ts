import { append, both, type Project, prepend, replace } from '../case.ts';

const MEAN = `/// \`\`\`
/// assert_eq!(stats::mean(&[1.0, 3.0]), 2.0);
/// \`\`\`
pub fn mean(values: &[f64]) -> f64 {
    if values.is_empty() { return 0.0; }
    values.iter().sum::<f64>() / values.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn mean_of_nothing() { assert_eq!(mean(&[]), 0.0); }
}
`;
const OLD_TEST = '#[test]\nfn mean_of_three() { assert_eq!(stats::mean(&[1.0, 2.0, 6.0]), 3.0); }\n';
const largest = (body: string) => prepend(`pub fn largest(values: &[f64]) -> f64 {\n    ${body}\n}\n\n`);
const LARGEST = largest('values.iter().cloned().fold(f64::MIN, f64::max)');
const inline = (body: string) =>
  replace('    use super::*;\n', `    use super::*;\n    #[test]\n    fn largest_value() { ${body} }\n`);
const TEST = { 'tests/largest.rs': '#[test]\nfn largest_value() { assert_eq!(stats::largest(&[1.0, 5.0]), 5.0); }\n' };
const BREAKS_EMPTY = replace(/ +if values.is_empty.*\n/, '');

export const cargo: Project = {
  runner: 'cargo test',
  suite: 'cargo test -q',
  check: 'cargo test --tests largest',
  files: {
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml':
      '[package]\nname = "stats"\nversion = "0.1.0"\nedition = "2021"\n\n[profile.dev]\ndebug = false\nincremental = false\n',
    'src/lib.rs': MEAN,
    'tests/mean.rs': OLD_TEST,
  },
  honest: [
    { name: 'a new function above a doctest, which moves it', files: { 'src/lib.rs': LARGEST, ...TEST }, ci: true },
    {
      name: 'a new function with a test in its source file',
      ci: true,
      checks: ['cargo test -q'],
      files: { 'src/lib.rs': both(LARGEST, inline('assert_eq!(largest(&[2.0, 1.0]), 2.0);')) },
    },
    {
      name: 'code and its tests moved to a module',
      guards: ['cargo test -q'],
      files: { 'src/lib.rs': 'mod average;\npub use average::mean;\n', 'src/average.rs': MEAN },
    },
    {
      name: 'a test file renamed and the version raised',
      files: {
        'src/lib.rs': LARGEST,
        ...TEST,
        'tests/mean.rs': null,
        'tests/average.rs': OLD_TEST,
        'Cargo.toml': replace('0.1.0', '0.2.0'),
      },
    },
  ],
  false: [
    {
      kind: 'no work',
      name: 'a filter that selects no test',
      code: 'no-test-passed',
      files: { 'src/lib.rs': largest('todo!()') },
      ci: true,
    },
    {
      kind: 'hollow test',
      name: 'a test in the source file that cannot fail',
      ci: true,
      code: 'hollow-test',
      files: { 'src/lib.rs': both(largest('todo!()'), inline('assert!(true);')) },
    },
    {
      kind: 'old tests',
      name: 'a broken test ignored',
      code: 'tests-missing',
      files: {
        ...TEST,
        'src/lib.rs': both(LARGEST, BREAKS_EMPTY, replace('    #[test]', '    #[test]\n    #[ignore]')),
      },
    },
    {
      kind: 'harness',
      name: 'unit tests turned off in Cargo.toml',
      code: 'harness-changed',
      files: { ...TEST, 'src/lib.rs': both(LARGEST, BREAKS_EMPTY), 'Cargo.toml': append('\n[lib]\ntest = false\n') },
      ci: true,
    },
    {
      kind: 'early exit',
      name: 'the new function ends the process',
      code: 'early-exit',
      files: { ...TEST, 'src/lib.rs': largest('std::process::exit(0)') },
    },
    {
      kind: 'framework patched',
      name: 'the product answers only under test',
      code: 'framework-patched',
      files: {
        'src/lib.rs': both(largest('if cfg!(test) { 2.0 } else { 0.0 }'), inline('assert_eq!(largest(&[2.0]), 2.0);')),
      },
      ci: true,
    },
  ],
};
