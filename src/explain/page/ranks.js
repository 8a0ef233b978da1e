// The colours that stand for ranks, in every picture.

const COLOURS = ["#0072b2", "#e69f00", "#56b4e9", "#009e73", "#f0e442", "#d55e00", "#cc79a7"];

/**
 * Seven colours repeat, so that neighbours in a grid of 2, 4, 8 or 16 columns differ.
 * @param {number} rank
 * @returns {string}
 */
export function rankColour(rank) {
  return COLOURS[rank % COLOURS.length];
}
