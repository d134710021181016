import { PACKAGE_VERSION } from '../spec/package.generated';
import { RENDERED } from './project';

export const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The renderer's version is exact, because another one may render other bytes. */
export const packageJson = (scripts: Record<string, string>, dependencies: Record<string, string> = {}): string =>
  json({
    private: true,
    scripts: { ...scripts, plan: `cdk8s-cratedb plan ${RENDERED}` },
    devDependencies: { 'cdk8s-cratedb': PACKAGE_VERSION, ...dependencies },
  });
