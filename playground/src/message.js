// One message at a time, which stays until it is dismissed or the next change is made.

import { find } from "./shared.js";

const message = find(document, "#message", HTMLElement);
find(message, "button", HTMLButtonElement).addEventListener("click", () => say());

/** With no text, it clears the message. @param {string} [text] */
export function say(text) {
  message.hidden = !text;
  find(message, "span", HTMLElement).textContent = text ?? "";
}

/** @param {string} opening @param {unknown} error */
export const sentence = (opening, error) => `${opening}: ${error instanceof Error ? error.message : error}.`;
