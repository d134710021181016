/** CrateDB's disk watermarks, as the tasks, the alerts and the commands read them. */

/** The live settings under `cluster.routing.allocation.disk`. */
export interface DiskLimits {
  readonly threshold_enabled: boolean;
  readonly watermark: Readonly<Record<'low' | 'high' | 'flood_stage', string>>;
}

/** What has to stay free on a disk: a share of it, or so many bytes. The other one is 0. */
export interface Reserve {
  readonly share: number;
  readonly bytes: number;
}

/** A watermark is the share in use, as `95%` or `0.95`, or the free space, as `10gb`. */
export function reserveOf(watermark: string): Reserve {
  const [, amount, unit = ''] = /^([\d.]+)\s*([%a-z]?)/.exec(watermark.trim().toLowerCase()) ?? [];
  if (unit === '%' || unit === '') return { share: 1 - Number(amount) / (unit ? 100 : 1), bytes: 0 };
  return { share: 0, bytes: Number(amount) * 1024 ** 'bkmgtp'.indexOf(unit) };
}

/** Past the low watermark a disk gets no more shards. */
export const lowReserve = (limits: Pick<DiskLimits, 'threshold_enabled'> & { watermark: { low: string } }): Reserve =>
  limits.threshold_enabled ? reserveOf(limits.watermark.low) : { share: 0, bytes: 0 };

/** How many bytes a disk of this size holds before it is past a watermark. */
export const roomIn = (size: number, { share, bytes }: Reserve): number => size * (1 - share) - bytes;
