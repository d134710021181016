/** The part of `rehearse` that holds the tasks' code. It is a bundle of its own, which the other commands never load. */
export { rehearse } from '../rehearse';
