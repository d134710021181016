/** A cluster's `metadata` goes on all of its objects. These are the keys that must not, because Argo CD or Flux acts on them. */
type Strings = Readonly<Record<string, string>>;

const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';

interface SyncKeys {
  /** Whole keys to leave out. */
  readonly keys: RegExp;
  /** Entries to leave out of Argo CD's list of sync options. */
  readonly syncOptions: RegExp;
}

/** These have an object deleted and made again, or claim that it is another object. Argo CD also reads Helm's hooks. */
export const RECREATE_KEYS: SyncKeys = {
  keys: /^((argocd\.argoproj\.io|helm\.sh)\/hook(-.*)?|argocd\.argoproj\.io\/tracking-id|kustomize\.toolkit\.fluxcd\.io\/force)$/,
  syncOptions: /^(Force|Replace)=true$/,
};

/** These keep an object that has left Git. */
export const NO_PRUNE_KEYS: SyncKeys = {
  keys: /^kustomize\.toolkit\.fluxcd\.io\/prune$/,
  syncOptions: /^Prune=false$/,
};

export function without({ keys, syncOptions }: SyncKeys, entries: Strings): Strings {
  const kept: Record<string, string> = {};
  for (const [key, value] of Object.entries(entries)) {
    if (keys.test(key)) continue;
    const parts =
      key === SYNC_OPTIONS ? value.split(',').filter((option) => !syncOptions.test(option.trim())) : [value];
    if (parts.length > 0) kept[key] = parts.join(',');
  }
  return kept;
}
