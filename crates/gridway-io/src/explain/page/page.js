// The page that `gridway explain` writes: one player, with the recording that the page holds.

import { Player } from "../player/player.js";
import { find } from "../player/text.js";

const recording = JSON.parse(find(document, "#recording", HTMLScriptElement).text);
document.title = `A* on ${recording.title}`;
new Player(find(document, "main", HTMLElement)).show(recording);
