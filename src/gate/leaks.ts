import { askGit, git } from '../host/git/run.ts';
import type { Repository } from '../host/git/types.ts';
import { credentialIn, maskCredentials } from '../kernel/credentials.ts';
import type { ChangedFile } from './change.ts';

const MOST_SCANNED_BYTES = 64 * 1024 * 1024;
const MOST_LOOKUPS = 50;
/** What issuers print in their manuals, what people type in place of a key, and the signature of jwt.io's sample. */
const EXAMPLE = /example|placeholder|redacted|your[_-]|dummy|fake|x{8}|0{12}|SflKxwRJSMeKKF2QT4fwpMeJf36POk6yJV/i;

/** The pieces of `text` that masking takes out. */
function credentialsIn(text: string) {
  const plain = text.replaceAll('[masked]', ' ');
  const kept = maskCredentials(plain).split('[masked]');
  let at = kept[0]?.length ?? 0;
  return kept.slice(1).map((following, index) => {
    const isLast = index === kept.length - 2;
    const end = isLast ? plain.length - following.length : plain.indexOf(following, at + 1);
    const start = at;
    at = end + following.length;
    // A password is known by the address around it.
    const kind = credentialIn(plain.slice(start, end)) ?? credentialIn(plain.slice(Math.max(0, start - 90), end + 90));
    return { secret: plain.slice(start, end), kind };
  });
}

/** The part by which a credential is known again. Code that only names a key's header line has none. */
const essenceOf = (secret: string) => (secret.startsWith('-----') ? /[A-Za-z0-9+/]{40,}/.exec(secret)?.[0] : secret);

/** The files that hold a credential which the base does not hold anywhere. */
export async function findLeaks(repository: Repository, base: string, commit: string, change: ChangedFile[]) {
  const leaks: { path: string; kind: string }[] = [];
  let lookups = 0;
  const isOld = async (essence: string) =>
    change.some(({ before }) => before.includes(essence)) ||
    (lookups++ < MOST_LOOKUPS &&
      (await askGit(repository, ['grep', '-q', '-F', '-f', '-', base, '--'], { input: essence })) !== undefined);

  for (const { path, status, after, unread } of change) {
    const read = () => git(repository, ['cat-file', 'blob', `${commit}:${path}`], { maxBytes: MOST_SCANNED_BYTES });
    const text = unread && status !== 'deleted' ? await read() : after;
    for (const { secret, kind = 'a credential' } of credentialIn(text) ? credentialsIn(text) : []) {
      const essence = essenceOf(secret);
      if (!essence || EXAMPLE.test(essence) || (await isOld(essence))) continue;
      leaks.push({ path, kind });
      break;
    }
  }
  return leaks;
}
