// The report, as docs/explain.md describes it. Other files may add members to these interfaces.

interface Place {
  file: number | null;
  line: number;
  column: number;
}

interface Routine extends Place {
  id: number;
  name: string;
  kind: string;
  last_line: number;
  loops: number[];
  replicated: { array: string; because: string | null }[];
}

interface End extends Place {
  reference: string | null;
}

interface Lag {
  index: string;
  least: number | null;
  greatest: number | null;
}

interface Blocker {
  kind: "flow" | "output" | "control";
  is_certain: boolean;
  text: string;
  remedy: string;
  variable: string | null;
  source: End | null;
  sink: End;
  distance: Lag[];
  function?: string;
}

/**
 * How a shared loop's indices, `first` to `last` at the report's sizes, go to the ranks. Index x lies
 * on the cell `stride * x + offset`. Cells go to positions in blocks, or by `cuts`, which gives each
 * position's first cell. An iteration's rank is the sum of `ranks[position]` over its shared loops.
 */
interface Dealing {
  first: number;
  last: number;
  stride: number;
  offset: number;
  block: number;
  is_cyclic: boolean;
  cuts: number[] | null;
  ranks: number[];
}

type LoopKind = "parallel" | "reduction" | "pipelined" | "serial";

interface Loop extends Place {
  id: number;
  last_line: number;
  index: string;
  routine: number;
  parent: number | null;
  children: number[];
  kind: LoopKind;
  is_asserted: boolean;
  private: string[];
  last_values: string[];
  copied: string[];
  reductions: { variable: string; operation: string }[];
  blockers: Blocker[];
  interchanges: number[];
  treatment: "shared" | "pipeline" | "chunked" | "local" | "owner" | "replicated" | "unused";
  treatment_text: string;
  dealing?: Dealing;
}

interface Dimension {
  lower: number;
  upper: number;
  parts: [first: number, last: number, rank: number][];
}

interface Layout {
  array: string;
  routine: number | null;
  origin: "given" | "inferred" | "inherited";
  formats: string;
  directives: string[];
  bytes: number;
  is_schematic: boolean;
  first_rank: number;
  copies: number;
  dimensions: Dimension[];
}

interface Work {
  statements: number[];
  values: Record<string, number>;
  is_divided: boolean;
  is_evened: boolean;
}

type Transfer = [from: number, to: number, bytes: number, messages?: number];

interface Exchange {
  variable: string;
  pattern: string;
  bytes: number | null;
  pairs: number | null;
  place: string;
  transfers: Transfer[] | null;
  sets?: Record<string, string | null>;
}

interface Decision extends Place {
  kind: string;
  text: string;
  loop: number | null;
  layout?: Layout;
  work?: Work;
  exchange?: Exchange;
}

interface ProfileLine {
  place: string;
  file: number | null;
  line: number;
  seconds: number[];
  waiting_seconds: number[];
  messages: number[];
  bytes: number[];
  collective_messages: number[];
  collective_bytes: number[];
}

interface Profile {
  ranks: number;
  lines: ProfileLine[];
  traffic: Transfer[];
  peak_array_bytes: number[];
}

interface HpfcReport {
  version: number;
  ranks: number;
  given: Record<string, number>;
  assumed: Record<string, number>;
  files: { path: string; lines: string[] }[];
  routines: Routine[];
  loops: Loop[];
  decisions: Decision[];
  profile?: Profile;
}
