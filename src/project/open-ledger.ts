import { Ledger } from '../ledger/ledger.ts';

// The build puts a digest of the rules' source here, so that no index outlives the rules that made it.
const RULES_VERSION = Number(process.env.MUSTER_RULES_VERSION ?? 1);
const WORTH_A_NOTICE_BYTES = 20_000_000;

const open = new Map<string, Ledger>();

function reportTenths() {
  let shown = 0;
  return (bytesRead: number, bytesInAll: number) => {
    const tenths = Math.min(10, Math.floor((10 * bytesRead) / bytesInAll));
    if (bytesInAll < WORTH_A_NOTICE_BYTES || tenths === shown) return;
    shown = tenths;
    if (tenths > 0) process.stderr.write(`Indexing the ledger: ${tenths * 10}%\n`);
  };
}

/** One per folder for the life of the process, so that a server keeps its connection. */
export function ledgerAt(dir: string) {
  const ledger =
    open.get(dir) ??
    new Ledger({
      dir,
      version: RULES_VERSION,
      loadRules: async () => (await import('../domain/rules.ts')).rules,
      onProgress: reportTenths(),
    });
  open.set(dir, ledger);
  return ledger;
}
