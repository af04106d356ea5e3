// Copies text, and says so only if that worked.

import { element, say } from "./elements.js";

const dialog = element("copying", HTMLDialogElement);
const shown = element("to-copy", HTMLTextAreaElement);
const share = element("share", HTMLButtonElement);

/**
 * A page on plain HTTP has no `navigator.clipboard`.
 * @returns {boolean}
 */
function tryCopying() {
  let isFilled = false;
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", shown.value);
    event.preventDefault();
    isFilled = event.clipboardData !== null;
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy") && isFilled;
  document.removeEventListener("copy", fill);
  if (isCopied) say("Copied.");
  return isCopied;
}

/**
 * Some browsers copy only inside a tap, and then the text is offered with a button.
 * @param {string} text
 * @returns {void}
 */
export function copy(text) {
  shown.value = text;
  if (tryCopying()) return;
  element("copy-note", HTMLElement).textContent = "";
  dialog.showModal();
}

element("copy", HTMLButtonElement).addEventListener("click", () => {
  shown.select();
  if (tryCopying()) dialog.close();
  else element("copy-note", HTMLElement).textContent = "This browser will not let the page copy. Select the text, and copy it yourself.";
});
element("close", HTMLButtonElement).addEventListener("click", () => dialog.close());
share.hidden = !("share" in navigator);
// It fails when the player changes their mind, and the text is then still on show.
share.addEventListener("click", () => navigator.share({ text: shown.value }).then(() => dialog.close(), () => {}));
