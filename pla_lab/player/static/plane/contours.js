// The curves on which values on a grid are zero, by marching squares.

/** Each curve is a list of (column, row). A closed one ends where it began.
 * @param {Float64Array} values row by row @param {number} columns @returns {number[][][]} */
export function contours(values, columns) {
  // The edge from node i to its right is 2i, and the one downward is 2i + 1. A curve keeps the positive values
  // on one hand, so it leaves each edge that it crosses for just one other.
  /** @type {Map<number, number>} */
  const next = new Map();
  for (let top = 0; top < values.length - columns; top += columns) {
    for (let at = top; at < top + columns - 1; at++) {
      const above = values[at] > 0;
      const below = at + columns;
      if (values[at + 1] > 0 === above && values[below] > 0 === above && values[below + 1] > 0 === above) continue;
      const signs = [at, at + 1, below + 1, below].map((node) => values[node] > 0);
      const edges = [2 * at, 2 * at + 3, 2 * below, 2 * at + 1];
      const crossed = [0, 1, 2, 3].filter((side) => signs[side] !== signs[(side + 1) % 4]);
      crossed.forEach((side, i) => {
        if (signs[side]) next.set(edges[side], edges[crossed[(i + 1) % crossed.length]]);
      });
    }
  }

  /** @param {number} edge */
  const crossing = (edge) => {
    const [node, downward] = [edge >> 1, edge & 1];
    const share = values[node] / (values[node] - values[node + (downward ? columns : 1)]);
    return [(node % columns) + (downward ? 0 : share), Math.floor(node / columns) + (downward ? share : 0)];
  };
  const entered = new Set(next.values());
  const openEndsFirst = [...[...next.keys()].filter((edge) => !entered.has(edge)), ...next.keys()];
  return openEndsFirst.flatMap((first) => {
    const edges = [first];
    for (let edge = next.get(first); edge !== undefined; edge = next.get(edge)) {
      next.delete(edges[edges.length - 1]);
      edges.push(edge);
    }
    return edges.length > 1 ? [edges.map(crossing)] : [];
  });
}
