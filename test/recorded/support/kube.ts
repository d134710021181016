export { MemoryKube } from '../../../lib/rehearse/kube';
