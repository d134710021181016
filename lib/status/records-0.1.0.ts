/** Release 0.1.0 recorded sentences in place of reason codes. Those sentences can no longer change, so they are matched here. */
import type { TaskRecord } from '../../sidecar/shared/contract';
import type { Reason, StepName, StepReport } from '../../sidecar/shared/reasons';

const STEP = /^(converge|secrets|disks|bootstrap|restore|system|users|settings|drain|backup|snapshot|retention): /m;

/** Only the reasons that status acts on get their code. The others keep their words. */
function reasonOf(text: string): Reason {
  const [, name, key] = /the Secret (\S+) (?:does not exist|has no value under "(.*)")/.exec(text) ?? [];
  if (name) return { code: 'secret-missing', name, key };
  const [, relations] = /^no grants yet on (.*), which do not exist/.exec(text) ?? [];
  return relations ? { code: 'grant-waiting', relations: relations.split(', ') } : { code: 'unexpected', detail: text };
}

/** The message does not give a step's own result, so each step has that of the whole task. */
export function stepsFromMessage({ message, result }: TaskRecord): StepReport[] {
  const [, ...parts] = message.split(STEP);
  return parts.flatMap((step, i) =>
    i % 2 === 0 ? { step: step as StepName, result, reasons: [reasonOf(parts[i + 1]!.trim())] } : [],
  );
}
