// The boundary of a vote. Along a row of the screen, a line changes the count only where it crosses that row.
// So the crossings are what is kept, and ten thousand lines cost little more than ten.

import { FlatCamera } from "./cameras.js";
import { Grid } from "./grid.js";
import { Polynomials } from "./polynomials.js";

const SPACING = 4;
const SMOOTHING = 4; // a count jumps from row to row, which would make its boundary wavy
const CURVE_SAMPLES = 33; // on each row, between which a curve is taken to be straight
const PARTS = 16; // a crossing is shared between two nodes in whole parts, so that going back undoes it exactly

export class Ballot {
  #counted = 0; // the steps before this one have voted

  /** @param {Scene} scene @param {Wire.VotesLayer} layer @param {FlatCamera} camera */
  constructor(scene, layer, camera) {
    this.scene = scene;
    this.layer = layer;
    this.view = viewOf(camera);
    this.grid = Grid.over(camera, SPACING);
    const { columns, rows } = this.grid;
    this.corners = [camera.locate([0, 0]), camera.locate([(columns - 1) * SPACING, (rows - 1) * SPACING])];
    this.samples = scene.spec.plane.lift ? CURVE_SAMPLES : 2;
    this.stride = (columns - 1) / (this.samples - 1);
    const sampled = { columns: this.samples, rows, cell: [this.stride * SPACING, SPACING] };
    this.polynomials = new Polynomials(scene.spec.plane, camera, sampled);
    this.scores = new Float64Array(this.samples * rows);
    /** At each node, by how much the lead of +1 differs from that at the node to its left. */
    this.changes = new Float64Array((columns + 2) * rows);
  }

  /** The lead of +1 at each node.
   * @param {number} step */
  leads(step) {
    while (this.#counted <= step) this.#cast(this.#counted++, 1);
    while (this.#counted > step + 1) this.#cast(--this.#counted, -1);
    const { columns, rows } = this.grid;
    const leads = new Float64Array(columns * rows);
    for (let row = 0; row < rows; row++) {
      let lead = this.layer.zeroIsPositive ? 0.5 : -0.5;
      for (let column = 0; column < columns; column++) {
        lead += this.changes[row * (columns + 2) + column];
        leads[row * columns + column] = lead;
      }
    }
    return leads;
  }

  /** @param {number} step @param {number} sign −1 takes the votes back */
  #cast(step, sign) {
    const { scene, layer, samples, stride, changes, grid } = this;
    const votes = sign * scene.value(layer.votes, step);
    const scores = this.polynomials.at(scene.values(layer.line, step), this.scores);
    const least = layer.zeroIsPositive ? 0 : Number.MIN_VALUE;
    for (let row = 0; row < grid.rows; row++) {
      const [first, start] = [row * samples, row * (grid.columns + 2)];
      changes[start] += (scores[first] >= least ? votes : -votes) * PARTS;
      for (let i = 1; i < samples; i++) {
        const before = scores[first + i - 1];
        const after = scores[first + i];
        if (before >= least === after >= least) continue;
        const crossing = (i - 1 + before / (before - after)) * stride + 0.5;
        const [node, change] = [Math.floor(crossing), after >= least ? 2 * votes : -2 * votes];
        const late = Math.round((crossing - node) * PARTS);
        changes[start + node] += change * (PARTS - late);
        changes[start + node + 1] += change * late;
      }
    }
  }
}

/** @param {FlatCamera} camera */
const viewOf = ({ centre, units, width, height }) => [centre, units, width, height].join();

/** @type {WeakMap<Wire.VotesLayer, Ballot>} */
const ballots = new WeakMap();

/** @param {Frame} frame @param {Wire.VotesLayer} layer */
export function drawVotes(frame, layer) {
  const { scene, camera, step } = frame;
  if (!(camera instanceof FlatCamera)) return;
  let ballot = ballots.get(layer);
  // Counting a long run anew is slow, so while the view moves, the old count moves with it.
  if (!ballot || (ballot.view !== viewOf(camera) && !frame.viewMoves)) ballot = new Ballot(scene, layer, camera);
  ballots.set(layer, ballot);
  const leads = ballot.leads(scene.stepOf(step, scene.spec.series[layer.line].run));
  Grid.between(camera, ballot.corners, ballot.grid.columns, ballot.grid.rows).outline(
    frame,
    [leads],
    layer.style,
    SMOOTHING,
  );
}
