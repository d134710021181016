const RANKS: Record<string, number> = { DEBUG: 0, INFO: 1, WARN: 2, WARNING: 2, ERROR: 3, CRITICAL: 3 };
const threshold = RANKS[process.env.LOG_LEVEL?.toUpperCase() ?? ''] ?? 1;

function at(level: string): (message: string) => void {
  if (RANKS[level]! < threshold) return () => undefined;
  return (message) => void process.stdout.write(`${new Date().toISOString()} ${level} ${message}\n`);
}

export const log = { debug: at('DEBUG'), info: at('INFO'), warn: at('WARNING'), error: at('ERROR') };

export const messageOf = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause));
