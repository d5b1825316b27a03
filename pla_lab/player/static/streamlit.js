// The Streamlit components. The bridge is on every page and carries gestures; the player draws scenes.
// Both outlive reruns and page switches, and so do the playhead and the zoom.

import { button, icon } from "./dom.js";
import { Outbox } from "./outbox.js";
import { Player } from "./player.js";
import { plotly } from "./plots.js";
import { Scene } from "./scene.js";

const outbox = new Outbox();
const player = new Player((gesture) => outbox.send(gesture));
let plotlyRequested = false;

addEventListener("pagehide", () => outbox.store(player.timeline.step));

function loadPlotly(src) {
  plotlyRequested = true;
  // st.plotly_chart sets window.Plotly to another version, so ours is taken the moment that it loads.
  const onload = () => plotly.resolve(window.Plotly);
  document.head.append(Object.assign(document.createElement("script"), { src, onload }));
}

export function showBridge({ data: [known], setStateValue }) {
  outbox.hear(known, setStateValue);
}

export function showShareButton({ parentElement, data: [label] }) {
  const existing = parentElement.querySelector("button");
  if (existing?.textContent === label) return;
  existing?.remove();
  const share = () => outbox.send({ type: "share", step: player.timeline.step });
  parentElement.append(button(share, { class: "pla-share" }, icon("share"), label));
}

export function showPlayer({ parentElement, data }, plotlyUrl) {
  if (player.root.parentNode !== parentElement) parentElement.append(player.root);
  player.show(new Scene(data));
  if (!plotlyRequested) loadPlotly(plotlyUrl);
}
