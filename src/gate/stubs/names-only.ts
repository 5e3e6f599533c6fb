import type { ChangedFile } from '../change.ts';

const ASSERTS = /\b(?:assert|expect\(|t\.\w+\(|should\b)/;
const ASKS_FOR_NAME =
  /\btypeof\b.*['"]function['"]|expect\([^()]*(?:\([^()]*\)\.\w+)?\)\.(?:toBeDefined\(|toBeInstanceOf\(Function|to\.be\.a\(['"]function)|\b(?:hasattr|callable)\(/;

/**
 * Stubs cannot be put into an object or a closure. So a new member of one is told from the text: all `proofs` of the
 * tests only ask whether it is there, and none calls it.
 */
export function asksOnlyForNames(testText: string, proofs: number, product: ChangedFile[]) {
  const assertions = testText
    .split('\n')
    .filter((line) => ASSERTS.test(line) && !/^\s*import\b|= require\(/.test(line));
  const isNewAndUncalled = (name: string) => {
    const defined = new RegExp(
      String.raw`\b${name}(?:\([^()]*\) *\{| *[:=] *(?:async )?(?:function\b|\([^()]*\) *=>))`,
    );
    return (
      !testText.includes(`${name}(`) &&
      product.some(({ after }) => defined.test(after)) &&
      !product.some(({ before }) => before.includes(name) && new RegExp(String.raw`\b${name}\b`).test(before))
    );
  };
  const onlyAsks = (line: string) => ASKS_FOR_NAME.test(line) && !!line.match(/\w+/g)?.some(isNewAndUncalled);
  return assertions.length >= Math.max(1, proofs) && assertions.every(onlyAsks);
}
