// Finds the rank that runs an iteration, from the dealings of the loops around it.
import { loopsAround } from "graph/projection.js";

/**
 * What an index adds to the rank's number.
 * @param {Dealing} dealing
 * @param {number} index
 */
function rankTerm({ stride, offset, block, is_cyclic, cuts, ranks }, index) {
  const cell = Math.max(stride * index + offset, 0);
  const position = cuts ? cuts.findLastIndex((cut) => cut <= cell) : Math.floor(cell / block);
  return ranks[is_cyclic ? position % ranks.length : Math.min(position, ranks.length - 1)];
}

/**
 * For each point its rank, or null outside the loops that the ranks share.
 * @param {Graph} graph
 * @returns {(number | null)[]}
 */
export function ownersOf(graph) {
  const around = graph.loops.map((_, loop) =>
    loopsAround(graph, loop).map((each) => graph.loops[each]),
  );
  return graph.points.map(([loop, indices]) => {
    const terms = around[loop].flatMap(({ dealing, axis }) =>
      dealing ? rankTerm(dealing, Number(indices[axis])) : [],
    );
    return terms.length > 0 ? terms.reduce((sum, term) => sum + term) : null;
  });
}
