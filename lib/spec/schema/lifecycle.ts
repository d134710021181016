import { STATED_PERIOD } from '../../../sidecar/shared/lifecycle/stated-period';
import { Invalid, shown } from '../../base/problem';
import { relation } from './access';
import { flag, line, list, matching, object, optional, required, scalar, type Parsed } from './fields';
import { dnsLabel } from './kubernetes';

const HOURS = { h: 1, d: 24, w: 168 } as const;
const AGE = /^(\d{1,5})([hdw])$/;

/** In hours. There are no months or years, whose lengths vary, and no `m`, which people read in two ways. */
const age = scalar({ type: 'string', pattern: AGE.source }, (value) => {
  const [, amount, unit] = (typeof value === 'string' && AGE.exec(value)) || [];
  if (!unit)
    throw new Invalid(`${shown(value)} is not an age. Write a whole number of hours, days or weeks: 12h, 365d or 4w.`);
  return Number(amount) * HOURS[unit as keyof typeof HOURS];
});

export const ageInWords = (hours: number): string => (hours % HOURS.d === 0 ? `${hours / HOURS.d}d` : `${hours}h`);

const REPLICAS = /^(0|[1-9]\d?)(?:-([1-9]\d?|all))?$/;

const replicas = scalar({ type: ['string', 'integer'], pattern: REPLICAS.source }, (value) => {
  const [text, least, most] = (/^(string|number)$/.test(typeof value) && REPLICAS.exec(String(value))) || [];
  if (!text || Number(most) <= Number(least))
    throw new Invalid(`${shown(value)} is not a number of replicas. Write one such as 1, or a range such as 0-1.`);
  return text;
});

/** How many nodes a partition with these replicas needs. */
export const leastCopies = (count = '0'): number => parseInt(count) + 1;

const step = object('LifecycleStep', {
  after: required(age, "How long after the end of a partition's period the step is due, as in `12h`, `7d` or `4w`."),
  moveTo: optional(dnsLabel, 'The data group that the partition moves to.'),
  replicas: optional(replicas, 'Its `number_of_replicas`, such as `1` or `0-1`. Default: what it has.'),
  optimize: optional(flag, 'Merges each of its shards into one segment. Default: false.'),
  drop: optional(flag, 'Deletes the partition. Only the last step can. Default: false.'),
  archive: optional(
    flag,
    'With `drop`: first keeps the partition in a snapshot that no backup deletes. Default: false.',
  ),
});

const rule = object('LifecycleRule', {
  table: required(relation, 'A partitioned table, as `schema.table`, named exactly.'),
  column: required(line, 'Its partition column that tells the time, named exactly.'),
  period: optional(
    matching(STATED_PERIOD, 'hour, day, week, month, quarter, year, or a length such as 6h, 14d or 2w'),
    'The time that one value of `column` covers: `hour`, `day`, `week`, `month`, `quarter`, `year`, or a length such as `14d`. Default: what `date_trunc` or `date_bin` in its definition proves.',
  ),
  timeColumn: optional(
    line,
    "With `period`: the column that holds each row's time, which has to confirm the period before a drop. Default: the latest of all timestamp columns.",
  ),
  steps: required(list(step), 'What happens to a partition as it ages, youngest first.'),
  dryRun: optional(flag, 'Changes nothing, and only reports what is due. Default: false.'),
});

export const lifecycle = list(rule);

export type LifecycleSpec = Parsed<typeof rule>;
