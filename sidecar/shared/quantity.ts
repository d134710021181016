/** Bytes, from a quantity as the API server stores it. */
export function bytesOf(quantity: string): number {
  const [, number, prefix = '', binary] = /^(.*?)(?:([mkKMGTPE])(i)?)?$/.exec(quantity)!;
  const power = prefix === 'm' ? -1 : prefix ? 'KMGTPE'.indexOf(prefix.toUpperCase()) + 1 : 0;
  return Number(number) * (binary ? 1024 : 1000) ** power;
}
