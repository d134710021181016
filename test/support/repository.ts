/** A repository that `init` starts, used as its owner would. */
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseAllDocuments, stringify } from 'yaml';
import { cliInProcess } from './in-process';
import { attempt, CLI, ROOT, run, scratch, type Options } from './process';

/** Git as it is on a new machine, whatever the developer has configured. */
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

export class Repository {
  constructor(readonly folder = scratch()) {}

  path(file: string) {
    return join(this.folder, file);
  }

  read(file: string) {
    return readFileSync(this.path(file), 'utf8');
  }

  write(file: string, text: string) {
    mkdirSync(dirname(this.path(file)), { recursive: true });
    writeFileSync(this.path(file), text);
  }

  objects(file: string): any[] {
    return parseAllDocuments(this.read(file), { version: '1.1' }).map((document) => document.toJS());
  }

  /** Changes the documents of a YAML file in place. */
  edit(file: string, change: (...objects: any[]) => void) {
    const objects = this.objects(file);
    change(...objects);
    this.write(file, objects.map((object) => stringify(object, { version: '1.1' })).join('---\n'));
  }

  async git(...args: string[]) {
    return (await run('git', args, { cwd: this.folder, env: GIT_ENV })).trim();
  }

  cli(...args: string[]) {
    return cliInProcess(args, { cwd: this.folder, env: GIT_ENV });
  }

  /** Runs a script as GitHub Actions does. */
  shell(script: string, env: Options['env'] = {}) {
    return attempt('bash', ['-eo', 'pipefail', '-c', script], {
      cwd: this.folder,
      env: { ...GIT_ENV, npm_config_update_notifier: 'false', ...env },
    });
  }

  /** `git init`, then `cdk8s-cratedb init`. */
  async init(...flags: string[]) {
    await this.git('init', '--initial-branch=main');
    const { code, stderr } = await this.cli('init', ...flags);
    if (code !== 0) throw new Error(`init exited with ${code}:\n${stderr}`);
    return this;
  }

  /** In place of `npm install`, which needs a registry: links this checkout, and its copy of each other dependency. */
  install() {
    const link = (target: string, name: string) => {
      mkdirSync(dirname(this.path(`node_modules/${name}`)), { recursive: true });
      symlinkSync(target, this.path(`node_modules/${name}`));
    };
    for (const name of Object.keys(JSON.parse(this.read('package.json')).devDependencies))
      link(name === 'cdk8s-cratedb' ? ROOT : join(ROOT, 'node_modules', name), name);
    for (const name of ['tsc', 'tsx', 'cdk8s']) link(join(ROOT, 'node_modules/.bin', name), `.bin/${name}`);
    writeFileSync(this.path('node_modules/.bin/cdk8s-cratedb'), `#!/bin/sh\nexec node "${CLI}" "$@"\n`, {
      mode: 0o755,
    });
    return this;
  }

  async render() {
    const { code, stderr } = await this.shell('npm run --silent render');
    if (code !== 0) throw new Error(`render exited with ${code}:\n${stderr}`);
  }

  async commit(message: string) {
    await this.git('add', '--all');
    await this.git('commit', '--message', message);
  }

  head() {
    return this.git('rev-parse', 'HEAD');
  }
}
