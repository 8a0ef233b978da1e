// The report, as docs/explain.md describes it. Other files may add members to these interfaces.

interface Place {
  file: number | null;
  line: number;
  column: number;
}

interface Loop extends Place {
  id: number;
}

interface HpfcReport {
  version: number;
  ranks: number;
  files: { path: string; lines: string[] }[];
  loops: Loop[];
}
