// Plain text, for screen readers: a log, and a line to answer in.

import { showTurn } from "./chime.js";
import { sendInput } from "./connection.js";
import { element } from "./elements.js";

const MOST_PARAGRAPHS = 500;

const log = element("log", HTMLElement);
const line = element("line", HTMLInputElement);

/**
 * @param {string} text
 * @returns {void}
 */
export function showText(text) {
  for (const part of text.split("\n").filter((part) => part.trim())) {
    const paragraph = document.createElement("p");
    paragraph.textContent = part;
    log.append(paragraph);
  }
  while (log.childElementCount > MOST_PARAGRAPHS) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/** @returns {void} */
export function clearText() {
  log.replaceChildren();
}

/**
 * @param {boolean} isSecret
 * @returns {void}
 */
export function askForLine(isSecret) {
  // Half a secret must not come into view.
  if (line.type === "password") line.value = "";
  line.type = isSecret ? "password" : "text";
  line.focus();
}

element("entry", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  if (!sendInput({ line: line.value })) return;
  line.value = "";
  showTurn(false);
});
