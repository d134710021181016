import { formatSize, GiB, MiB } from '../../sidecar/shared/quantity';
import { Invalid, shown } from '../base/problem';

export { formatSize, GiB, MiB };

/** Bytes, from a size as Kubernetes (`48Gi`, `48G`) or the official operator (`48GiB`, `48GB`, plain bytes) spells it. */
export function parseSize(value: unknown): number {
  const parts = /^(\d+(?:\.\d+)?) ?([a-z]*)$/i.exec(typeof value === 'object' ? '' : `${value as string}`.trim());
  if (!parts) throw new Invalid(`${shown(value)} is not a size. Write a number and a unit, such as 16Gi.`);
  const [, amount = '', unit = ''] = parts;
  // So few bytes can only be a forgotten unit.
  if (unit === '' && Number(amount) > 0 && Number(amount) < MiB) {
    const meant = Number(amount) < 32 ? `${amount}Gi` : `${amount}Mi or ${amount}Gi`;
    throw new Invalid(`${shown(value)} has no unit, so it would mean bytes. Write ${meant}.`);
  }
  const binary = /^([KMGTP])iB?$/i.exec(unit);
  const prefix = (binary ?? /^([kKMGTP])B?$/.exec(unit))?.[1];
  if (unit && !prefix)
    throw new Invalid(
      `${shown(value)} has the unclear unit "${unit}". Write ${amount}${/^[kmtp]/i.exec(unit)?.[0].toUpperCase() ?? 'G'}i, or use another of Mi, Gi and Ti, or M, G and T for powers of 1000.`,
    );
  const power = prefix ? 'KMGTP'.indexOf(prefix.toUpperCase()) + 1 : 0;
  const bytes = Math.round(Number(amount) * (binary ? 1024 : 1000) ** power);
  if (bytes < 1 || !Number.isSafeInteger(bytes))
    throw new Invalid(`${shown(value)} is out of range. Write a size above 0 and below 8Pi.`);
  return bytes;
}

/** Thousandths of a core, from `1.5`, `"1.5"` or `1500m`. */
export function parseCpu(value: unknown): number {
  const parts = /^(\d*\.?\d+)(m?)$/.exec(typeof value === 'object' ? '' : `${value as string}`.trim());
  const millis = parts ? Math.round(Number(parts[1]) * (parts[2] ? 1 : 1000)) : 0;
  if (millis < 1 || millis > 999_000)
    throw new Invalid(`${shown(value)} is not a CPU amount. Write cores up to 999, such as 2 or 0.5, or 500m.`);
  return millis;
}

export const formatCpu = (millis: number): string => (millis % 1000 === 0 ? `${millis / 1000}` : `${millis}m`);
