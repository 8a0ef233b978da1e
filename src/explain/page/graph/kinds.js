// The kinds of dependence, in the report's order. Each has its own dashes and its own bend as well as
// its own colour, so that arrows of several kinds between the same points all show.

export const KINDS = [
  { name: "flow", meaning: "a write, then a read", colour: "#0072b2", dashes: "none", bend: 0 },
  { name: "anti", meaning: "a read, then a write", colour: "#d55e00", dashes: "6 3", bend: 0.2 },
  {
    name: "output",
    meaning: "a write, then a write",
    colour: "#009e73",
    dashes: "2 2",
    bend: -0.2,
  },
  {
    name: "input",
    meaning: "a read, then a read",
    colour: "#cc79a7",
    dashes: "8 2 2 2",
    bend: 0.4,
  },
];

/** Two reads may run in any order. */
export const INPUT = 3;
