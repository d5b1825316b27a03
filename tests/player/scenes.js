import { Scene } from "../../pla_lab/player/static/scene/scene.js";

/** A scene with these columns, and a series of one column for each entry of `series`. */
export function sceneOf(columns, series, spec = {}) {
  let offset = 0;
  const places = columns.map(({ length }) => {
    offset += 8 * length;
    return { type: "float64", offset: offset - 8 * length, length };
  });
  const described = Object.entries(series).map(([name, each]) => [
    name,
    { shownAs: "number", digits: 6, times: 1, via: null, more: false, run: "", ...each },
  ]);
  let head = JSON.stringify({ columns: places, series: Object.fromEntries(described), ...spec });
  head += " ".repeat((8 - ((head.length + 4) % 8)) % 8);
  const parts = [Uint32Array.of(head.length), new TextEncoder().encode(head), Float64Array.from(columns.flat())];
  return new Scene(Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer))));
}
