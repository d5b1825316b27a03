// The row of tools above the plane.

import { button, div, element, iconButton, refill } from "./dom.js";
import { key } from "./marks.js";

export class Toolbar {
  node = div("pla-toolbar");
  chosen = "positive";
  label = 1; // the class that new points get

  constructor(player) {
    this.player = player;
  }

  choose(tool) {
    this.chosen = tool;
    this.label = { positive: 1, negative: -1 }[tool] ?? this.label;
    this.draw();
  }

  draw() {
    const { player } = this;
    const { words, controls } = player.scene;
    player.plane.surface.dataset.tool = player.tool;
    // Rebuilding under a pointer that is half-way through a click would swallow the click.
    const { editable, picking, canUndo, canRedo, canPick } = controls ?? {};
    const waiting = player.pending.length > 0;
    const looks = JSON.stringify([editable, picking?.finished, canPick, words.play, player.theme.key]);
    if (looks !== this.looks) this.build(words, controls);
    this.looks = looks;
    const enabled = { undo: canUndo || waiting, redo: canRedo || waiting, unpick: picking?.count || picking?.finished };
    for (const each of this.node.querySelectorAll("button")) {
      const { name } = each.dataset;
      if (each.parentNode.role === "group") each.ariaPressed = String(name === this.chosen);
      if (name in enabled) each.disabled = !enabled[name];
    }
  }

  build(words, controls) {
    const { player } = this;
    const action = (name, onclick) => iconButton(name, words[name], onclick);
    const worded = (name, type, title) => button(() => player.send({ type }), { "data-name": name, title }, words[name]);
    let groups = [];
    if (controls?.picking) {
      const finish = !controls.picking.finished && worded("finish", "finish");
      groups = [div("pla-group", worded("unpick", "unpick"), finish, worded("handBack", "hand-back"))];
    } else if (controls) {
      const history = ["undo", "redo", "clear"].map((type) => action(type, () => player.edit({ type })));
      if (controls.editable) groups = [this.tools(words), div("pla-group", ...history)];
      if (controls.canPick) groups.push(div("pla-group", worded("takeOver", "take-over", words.takeOverHelp)));
    }
    const output = [
      action("fit", () => player.plane.fit()),
      action("picture", () => player.capture.picture()),
      action("video", () => player.capture.video()),
      action("present", () => player.present()),
    ];
    refill(this.node, ...groups, div("pla-group pla-output", ...output));
  }

  tools(words) {
    const adder = (name, sign) =>
      button(() => this.choose(name), { "data-name": name, title: words[name] }, key(this.player.theme, name), sign);
    const others = ["brush", "move", "flip", "erase", "probe"].map((name) => iconButton(name, words[name], () => this.choose(name)));
    const attributes = { class: "pla-group", role: "group", "aria-label": words.tools };
    return element("div", attributes, adder("positive", "+1"), adder("negative", "−1"), ...others);
  }
}
