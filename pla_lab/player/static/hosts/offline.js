// Starts the player in an exported page.

import { providePlotly } from "../drawing/plots.js";
import { Player } from "../player.js";
import { Scene } from "../scene/scene.js";

const text = atob(document.getElementById("scene")?.textContent ?? "");
const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
providePlotly(window.Plotly);
new Player(document.getElementById("player") ?? document.body, new Scene(bytes));
