// Starts the player in an exported page.

import { providePlotly } from "../drawing/plots.js";
import { Player } from "../player.js";
import { Scene } from "../scene/scene.js";
import { fromBase64 } from "./storage.js";

const bytes = fromBase64(document.getElementById("scene")?.textContent ?? "");
providePlotly(window.Plotly);
new Player(document.getElementById("player") ?? document.body, new Scene(bytes));
