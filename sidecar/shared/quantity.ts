const BINARY = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi'];
const DECIMAL = ['', 'k', 'M', 'G', 'T', 'P'];

export const MiB = 1024 ** 2;
export const GiB = 1024 ** 3;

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

function withLargestUnit(bytes: number, base: number, units: readonly string[]): string {
  const power = units.findLastIndex((_, i) => bytes % base ** i === 0);
  return `${bytes / base ** power}${units[power]}`;
}

/** The spelling that the API server stores, so that GitOps sees no drift. */
export function formatSize(bytes: number): string {
  const binary = withLargestUnit(bytes, 1024, BINARY);
  const decimal = withLargestUnit(bytes, 1000, DECIMAL);
  return binary.endsWith('i') && binary.length <= decimal.length + 1 ? binary : decimal;
}
