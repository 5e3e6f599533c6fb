import { cargo } from './runners/cargo.ts';
import { jest } from './runners/jest.ts';
import { nodeTest } from './runners/node-test.ts';
import { pytest } from './runners/pytest.ts';
import { unittest } from './runners/unittest.ts';
import { vitest } from './runners/vitest.ts';

export const PROJECTS = [nodeTest, vitest, jest, pytest, unittest, cargo];
