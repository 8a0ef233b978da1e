// The report's dependence graphs, as docs/graph.md describes them.

/** An index for each axis, or null where no loop of that axis is around the iteration. */
type Indices = (number | null)[];

type GraphPoint = [loop: number, indices: Indices, site: number, element: number[]];

type GraphArrow = [
  kind: number,
  variable: number,
  from: number,
  fromSite: number,
  to: number,
  toSite: number,
  element: number[],
];

interface GraphLoop extends Place {
  axis: number;
  dealing?: Dealing;
  parent: number | null;
}

interface GraphSite extends Place {
  text: string;
  element: string;
  writes: boolean;
}

interface GraphBand {
  loop: number;
  steps: number[];
  starts: number[][];
  set_aside: string[];
  suggestion: number[][] | null;
}

interface Graph extends Place {
  source: "static" | "traced";
  problem: null;
  axes: string[];
  loops: GraphLoop[];
  sites: GraphSite[];
  values: { name: string; value: number; given: boolean }[];
  notes: string[];
  bands: GraphBand[];
  variables: string[];
  points: GraphPoint[];
  arrows: GraphArrow[];
  summary?: string[];
}

interface MissingGraph extends Place {
  problem: string;
}

interface HpfcReport {
  graphs: (Graph | MissingGraph)[];
}
