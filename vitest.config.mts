import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;

/** The examples import the package by its name, and have to get the same modules as the tests. */
const alias = { 'cdk8s-cratedb': fileURLToPath(new URL('lib/index.ts', import.meta.url)) };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          alias,
          include: ['test/{unit,recorded}/**/*.test.ts', 'test/model/model.test.ts'],
          // A worker loads the library once, for all of its files. So a test has to leave its process as it found it.
          isolate: false,
          // No test asks a registry, and with this variable each start of Node would parse a bundle of certificates.
          env: { NODE_EXTRA_CA_CERTS: '' },
          testTimeout: 2 * MINUTE,
          hookTimeout: 2 * MINUTE,
        },
      },
      {
        test: {
          name: 'package',
          include: ['test/package/*.test.ts'],
          testTimeout: 5 * MINUTE,
          hookTimeout: 10 * MINUTE,
        },
      },
      {
        // A run lasts as long as its number of histories asks for.
        test: {
          name: 'model',
          include: ['test/model/{histories,faults,changes}.test.ts'],
          fileParallelism: false,
          testTimeout: 0,
          hookTimeout: 10 * MINUTE,
        },
      },
      {
        // The tests of a file are the steps of one story, and two cores carry one story at a time.
        test: {
          name: 'cluster',
          alias,
          include: ['test/cluster/**/*.test.ts'],
          fileParallelism: false,
          testTimeout: 15 * MINUTE,
          hookTimeout: 10 * MINUTE,
        },
      },
    ],
  },
});
