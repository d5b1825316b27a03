// Edits are shown at once, ahead of Python's answer.

/** Which of a scene's points the edits take away, and the points that they put in.
 * @param {{labels: Numbers, at: Numbers[]}} points @param {Draft[]} edits */
export function preview({ labels, at }, edits) {
  const hidden = new Uint8Array(labels.length);
  /** @type {Wire.Point[]} */
  const extras = [];
  const remove = (/** @type {Wire.Point} */ [x, y, label]) => {
    const extra = extras.findIndex((each) => each[0] === x && each[1] === y && each[2] === label);
    if (extra >= 0) extras.splice(extra, 1);
    else hidden[labels.findIndex((each, i) => each === label && at[0][i] === x && at[1][i] === y && !hidden[i])] = 1;
  };
  const standing = [];
  for (const edit of edits) {
    if (edit.type === "undo") standing.pop();
    else if (edit.type !== "start") standing.push(edit);
  }
  for (const edit of standing) {
    if (edit.type === "add") extras.push(...edit.points);
    else if (edit.type === "replace") {
      for (const [old, changed] of edit.pairs) {
        remove(old);
        if (changed) extras.push(changed);
      }
    } else if (edit.type === "clear") {
      hidden.fill(1);
      extras.length = 0;
    }
  }
  return { hidden, extras };
}
