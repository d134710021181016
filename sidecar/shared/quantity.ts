const SCALE: Readonly<Record<string, number>> = { n: 1e-9, u: 1e-6, m: 1e-3 };

/** The number that the API server reads from a quantity such as `500m`, `2Gi` or `1e9`. NaN if it reads none. */
export function parseQuantity(value: unknown): number {
  if (typeof value !== 'string') return typeof value === 'number' ? value : NaN;
  const parts = /^([-+]?(?:\d+\.?\d*|\.\d+))(?:([KMGTPE])i|([kMGTPE])|([num])|([eE][-+]?\d+))?$/.exec(value.trim());
  if (!parts) return NaN;
  const [, digits, binary, decimal, fraction, exponent = ''] = parts;
  const number = Number(digits + exponent);
  if (fraction) return Number((number * SCALE[fraction]!).toPrecision(15));
  const prefix = binary ?? decimal?.toUpperCase();
  return prefix ? number * (binary ? 1024 : 1000) ** ('KMGTPE'.indexOf(prefix) + 1) : number;
}
