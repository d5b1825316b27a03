// A layer's weights as a polynomial on the screen. It is worked out wherever the camera looks, so it has no edge.

const STRAIGHT = [
  [1, 0],
  [0, 1],
];

export class Polynomials {
  /** @param {Pick<Wire.Plane, "lift" | "bounds">} plane @param {import("./cameras.js").FlatCamera} camera
   * @param {{columns: number, rows: number, cell: number[]}} grid which starts at the top left */
  constructor({ lift, bounds }, camera, { columns, rows, cell }) {
    const trained = lift?.bounds ?? bounds;
    const [xs, ys] = [columns, rows].map((length, axis) => {
      const [[low, high], [trainedLow, trainedHigh]] = [bounds[axis], trained[axis]];
      return Float64Array.from({ length }, (_, i) => {
        const value = camera.locate([i * cell[0], i * cell[1]])[axis];
        return trainedLow + ((value - low) / (high - low)) * (trainedHigh - trainedLow);
      });
    });
    this.xs = xs;
    this.ys = ys;
    this.powers = lift?.powers ?? STRAIGHT;
    this.degree = Math.max(...this.powers.flat());
  }

  /** The score at each node, row by row, of weights that are b and then one for each monomial.
   * @param {number[]} weights */
  at(weights, scores = new Float64Array(this.xs.length * this.ys.length)) {
    const { xs, ys, powers, degree } = this;
    const [ofX, yTo] = [new Float64Array(degree + 1), new Float64Array(degree + 1).fill(1)];
    for (let row = 0; row < ys.length; row++) {
      // Along a row it is a polynomial in x alone, which Horner's rule makes quick.
      for (let k = 1; k <= degree; k++) yTo[k] = yTo[k - 1] * ys[row];
      for (let k = 0; k <= degree; k++) ofX[k] = k ? 0 : weights[0];
      for (let i = 0; i < powers.length; i++) ofX[powers[i][0]] += weights[i + 1] * yTo[powers[i][1]];
      for (let column = 0; column < xs.length; column++) {
        const x = xs[column];
        let score = ofX[degree];
        for (let k = degree - 1; k >= 0; k--) score = score * x + ofX[k];
        scores[row * xs.length + column] = score;
      }
    }
    return scores;
  }
}
