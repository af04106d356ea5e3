// Real keyboards, and the one that a phone raises for text.

import { press, sendInput } from "./connection.js";
import { canvas, isTouch, keys, say, stage } from "./elements.js";
import { cellAt } from "./screen.js";

/** @import {Key} from "./connection.js" */

/** A phone's keyboard reports a deletion only if there is something to delete. */
const FILLER = "\u200b";
/** @type {Record<string, string>} */
const NAMED_KEYS = {
  Enter: "Enter", Escape: "Esc", Tab: "Tab", Backspace: "Backspace", Delete: "Delete",
  ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right",
  Home: "Home", End: "End", PageUp: "PageUp", PageDown: "PageDown",
};
/** With Ctrl, these are the browser's own. */
const BROWSER_LETTERS = /[cnqtvw]/i;
const LONGEST_PASTE = 8000;

/**
 * The text fields on the screen, as column, row, width and height.
 * @type {number[][]}
 */
let fields = [];
let [wasTyping, hadCursor] = [false, false];
/** What the hidden field held when it was last read. */
let typed = FILLER;

/**
 * Raises a phone's keyboard when a field opens, where the browser allows that, and puts it away after.
 * @param {import("./page.js").Surroundings} around
 * @returns {void}
 */
export function noteTyping({ typing, cursor, fields: next }) {
  const hasCursor = typing && cursor !== null;
  if (isTouch ? hasCursor && !hadCursor : document.activeElement === document.body) keys.focus({ preventScroll: true });
  if (isTouch && wasTyping && !typing) keys.blur();
  [fields, wasTyping, hadCursor] = [next, typing, hasCursor];
}

/**
 * @param {Event} event
 * @returns {boolean}
 */
function isForScreen({ target }) {
  return !stage.hidden && !(target instanceof Element && target.closest("dialog"));
}

/**
 * @param {KeyboardEvent} event
 * @returns {?Key} Null for a key that is the browser's, or that comes as typed text.
 */
function keyOf(event) {
  if (event.isComposing || event.metaKey || event.altKey) return null;
  if (event.ctrlKey) {
    const letter = /^[a-z]$/i.test(event.key) ? event.key : /^Key(.)$/.exec(event.code)?.[1];
    return letter && !BROWSER_LETTERS.test(letter) ? { Ctrl: letter.toLowerCase() } : null;
  }
  // Shift-Tab is left alone, so that the keyboard can always reach the rest of the page.
  if (event.key === "Tab" && event.shiftKey) return null;
  if (/^F[1-4]$/.test(event.key)) return { Function: Number(event.key[1]) };
  if (event.target !== keys && [...event.key].length === 1) return { Char: event.key };
  return NAMED_KEYS[event.key] ?? null;
}

/**
 * Sends the difference, since a phone's keyboard rewrites a whole word as it goes.
 * @param {boolean} isComposing
 * @returns {void}
 */
function sendTyped(isComposing) {
  const [before, now] = [[...typed], [...keys.value]];
  let same = 0;
  while (same < before.length && before[same] === now[same]) same += 1;
  const added = now.slice(same).filter((symbol) => symbol !== FILLER);
  // Typing over a selected filler deletes nothing.
  before.slice(added.length > 0 ? Math.max(same, 1) : same).forEach(() => press("Backspace"));
  added.forEach((symbol) => press({ Char: symbol }));
  if (!isComposing) keys.value = FILLER;
  typed = keys.value;
}

addEventListener("keydown", (event) => {
  const isOnControl = event.target instanceof Element && event.target.matches("a, button");
  const key = keyOf(event);
  if (key === null || !isForScreen(event) || (isOnControl && ["Enter", " ", "Tab"].includes(event.key))) return;
  event.preventDefault();
  press(key);
});

keys.value = FILLER;
keys.addEventListener("input", (event) => {
  const isComposing = event instanceof InputEvent && event.isComposing;
  if (isTouch || !isComposing) sendTyped(isComposing);
});
keys.addEventListener("compositionend", () => sendTyped(false));

addEventListener("paste", (event) => {
  if (!isForScreen(event)) return;
  event.preventDefault();
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (text.length > LONGEST_PASTE) say("That is too long to paste.");
  else sendInput({ input: { paste: text } });
});

canvas.addEventListener("mousedown", (event) => event.preventDefault());
// Safari raises its keyboard only inside a tap, so this cannot wait for the server.
canvas.addEventListener("click", (event) => {
  const [column, row] = cellAt(event);
  // A field may be one row high, and a finger is not.
  const isInField = (/** @type {number[]} */ [left, top, width, height]) =>
    column >= left && column < left + width && Math.abs(row - top - (height - 1) / 2) <= 1;
  if (isTouch && !fields.some(isInField)) return;
  keys.blur();
  keys.focus({ preventScroll: true });
});
