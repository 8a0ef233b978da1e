/** @type {(graph: Graph) => (point: number) => number | null} */
export function ownersOf(graph) { return () => graph && null; }
