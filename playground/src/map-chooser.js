// The dialog that generates, takes and opens maps, and pasting or dropping one on the page.

import { fromFile, fromText, generated, sidesFor } from "./maps.js";
import { say, sentence } from "./message.js";
import { find } from "./shared.js";
import { isForField, onClick } from "./toolbar.js";

/** @import { NewMap } from "./maps.js" */

/** @param {(map: Omit<NewMap, "note">) => void} use */
export function connectMapChooser(use) {
  const dialog = find(document, "dialog", HTMLDialogElement);
  const [file, problem] = [find(dialog, "#file", HTMLInputElement), find(dialog, "#map-error", HTMLElement)];

  /** After a failure the map, and any text in the dialog, are as they were. @param {() => NewMap | Promise<NewMap>} make */
  async function attempt(make) {
    try {
      const { note, ...map } = await make();
      use(map);
      dialog.close();
      say(note);
    } catch (error) {
      const text = sentence("That map cannot be used", error);
      if (dialog.open) problem.textContent = text;
      else say(text);
    }
  }

  onClick("#choose-map", () => {
    problem.textContent = "";
    dialog.showModal();
  });
  for (const button of find(dialog, "#kinds", HTMLElement).querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const size = find(dialog, "#size", HTMLSelectElement).value.split("x").map(Number);
      attempt(() => generated(button.value, button.innerText.toLowerCase(), size.length === 2 ? size : sidesFor(size[0])));
    });
  }
  onClick("#use-text", () => attempt(() => fromText(find(dialog, "#text", HTMLTextAreaElement).value)));
  onClick("#open-file", () => file.click());
  file.addEventListener("change", () => {
    const chosen = file.files?.[0];
    // Otherwise the same file could not be opened twice.
    file.value = "";
    if (chosen) attempt(() => fromFile(chosen));
  });

  /** @param {Event} event @param {DataTransfer | null} data */
  function receive(event, data) {
    const [given, text] = [data?.files[0], data?.getData("text")];
    if (!given && (!text || isForField(event))) return;
    event.preventDefault();
    // A spreadsheet puts a picture of its cells on the clipboard too, beside their text.
    attempt(() => (given && !text?.trim().includes("\n") ? fromFile(given) : fromText(text ?? "")));
  }
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
}
