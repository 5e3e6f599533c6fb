import { cargo } from './runners/cargo.ts';
import { jest } from './runners/jest.ts';
import { make } from './runners/make.ts';
import { mocha } from './runners/mocha.ts';
import { nodeTest } from './runners/node-test.ts';
import { pytest } from './runners/pytest.ts';
import { typescript } from './runners/typescript.ts';
import { unittest } from './runners/unittest.ts';
import { vitest } from './runners/vitest.ts';

export const PROJECTS = [nodeTest, vitest, jest, pytest, unittest, cargo, mocha, typescript, make];
