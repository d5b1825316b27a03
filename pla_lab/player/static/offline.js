// Starts the player in an exported page.

import { Player } from "./player.js";
import { plotly } from "./plots.js";
import { Scene } from "./scene.js";

const text = atob(document.getElementById("scene").textContent);
const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
const player = new Player();
plotly.resolve(window.Plotly);
document.getElementById("player").append(player.root);
player.show(new Scene(bytes));
