import { XMLParser } from 'fast-xml-parser';
import { BETWEEN_NAMES, type Report, reportOf, standsForFile, type TestResult } from './report.ts';

interface Element {
  '@_name'?: string;
  '@_classname'?: string;
  testsuites?: Element[];
  testsuite?: Element[];
  testcase?: Element[];
  failure?: unknown;
  error?: unknown;
  skipped?: unknown;
}

const parser = new XMLParser({
  ignoreAttributes: false,
  isArray: (tag) => ['testsuites', 'testsuite', 'testcase'].includes(tag),
  stopNodes: ['*.system-out', '*.system-err', '*.failure', '*.error'],
  // Names are only compared, and a document's own entities can be made to expand without end.
  processEntities: false,
});

function resultOf(test: Element): TestResult[] {
  const title = test['@_name'] ?? '';
  const failed = 'failure' in test || 'error' in test;
  if (standsForFile(title)) return failed ? [{ name: title, status: 'broken' }] : [];
  // The class is a group of the test; a package, module or file is only where it lies.
  const group = /(?:^|\.)([A-Z]\w*)$/.exec(test['@_classname'] ?? '')?.[1];
  const name = group ? group + BETWEEN_NAMES + title : title;
  return [{ name, status: failed ? 'failed' : 'skipped' in test ? 'skipped' : 'passed' }];
}

const testsIn = (element: Element): TestResult[] => [
  ...(element.testcase ?? []).flatMap(resultOf),
  ...[...(element.testsuites ?? []), ...(element.testsuite ?? [])].flatMap(testsIn),
];

export function readJunit(xml: string): Report | undefined {
  try {
    const root: Element = parser.parse(xml);
    return root.testsuites || root.testsuite ? reportOf('junit', testsIn(root)) : undefined;
  } catch {
    return undefined;
  }
}
