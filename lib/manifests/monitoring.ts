import type { Cluster } from '../spec/cluster';
import type { KubeObject } from './object';

export const monitoringObjects = (_cluster: Cluster): KubeObject[] => [];
