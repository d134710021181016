import { readCron, runsPerDay } from '../../sidecar/shared/cron';
import { Invalid, shown } from '../base/problem';

/** A schedule that a CronJob accepts. */
export function parseCron(value: unknown): string {
  const words = typeof value === 'string' ? value.trim().split(/\s+/) : [];
  const text = words.join(' ');
  if (/^(CRON_)?TZ=/.test(words[0] ?? ''))
    throw new Invalid(
      `${shown(value)} is not a schedule that a CronJob takes. Write ${shown(words.slice(1).join(' '))}, and put the zone under timeZone.`,
    );
  if (!readCron(text))
    throw new Invalid(
      `${shown(value)} is not a schedule. Write minute, hour, day, month and weekday (0 to 6), such as "0 2 * * *".`,
    );
  if (runsPerDay(text) === 0)
    throw new Invalid(
      `${shown(value)} names a day that does not exist, so it never runs. Write ${shown(words.with(2, '28').join(' '))}, or name another day.`,
    );
  return text;
}

export const UTC = 'Etc/UTC';

function knownZone(name: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** A name from the time zone database. JavaScript also takes offsets, abbreviations and any case, and Kubernetes does not. */
export function parseTimeZone(value: unknown): string {
  const name = typeof value === 'string' ? value : '';
  const known = knownZone(name);
  const miscased = known !== name && known?.toLowerCase() === name.toLowerCase();
  if (known && !miscased && /^(UTC|[A-Z][A-Za-z]*(\/[A-Z][\w+-]*)+)$/.test(name)) return name;
  const example = known && /^UTC$|\//.test(known) ? known : 'Europe/Vienna';
  throw new Invalid(`${shown(value)} is not a time zone that Kubernetes knows. Write a name such as ${example}.`);
}
