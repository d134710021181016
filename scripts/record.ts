// Records this version's public API, and the folder that it renders from test/released/<version>/clusters.yaml.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { PACKAGE_VERSION } from '../lib/spec/package.generated';
import { publicApi } from './public-api';

const folder = `test/released/${PACKAGE_VERSION}`;

rmSync(`${folder}/rendered`, { recursive: true, force: true });
execFileSync('node', ['build/cli.js', 'render', `${folder}/clusters.yaml`, '-o', `${folder}/rendered`]);
writeFileSync(`${folder}/api.txt`, `${publicApi('build').join('\n')}\n`);
