// The buttons beside the screen. The server says what is in each place, and the places never move.

import { element } from "./elements.js";
import { tap } from "./pointer.js";

/** @typedef {?{label: string, key: ?string}} Button */
/** @typedef {{main: Button, back: Button, help: Button, others: Button[]}} Buttons */

/** Buttons wait out an animation that is shorter than this, or they would flicker at each move. */
const SHORT_ANIMATION_MILLIS = 700;

const places = [...element("buttons", HTMLElement).querySelectorAll("button")];
/** @type {Button[]} */
let shown = [];
/** @type {Button[]} */
let wanted = [];
let timer = 0;

/** @returns {void} */
function fillPlaces() {
  clearTimeout(timer);
  [shown, timer] = [wanted, 0];
  places.forEach((place, index) => {
    const [label, key] = place.children;
    label.textContent = shown[index]?.label ?? "";
    key.textContent = shown[index]?.key ?? "";
    place.disabled = !shown[index];
  });
}

/**
 * @param {Buttons} buttons
 * @param {boolean} mayBePassing Whether they belong to an animation, on the same screen as before.
 * @returns {void}
 */
export function showButtons({ main, back, help, others }, mayBePassing) {
  wanted = [...others, back, main, help];
  if (mayBePassing) timer ||= setTimeout(fillPlaces, SHORT_ANIMATION_MILLIS);
  else fillPlaces();
}

places.forEach((place, index) => {
  /** What it said when the finger came down. */
  let pressed = "";
  place.addEventListener("pointerdown", () => { pressed = shown[index]?.label ?? ""; });
  // The focus stays where it is, or a phone's keyboard would close at each tap.
  place.addEventListener("mousedown", (event) => event.preventDefault());
  place.addEventListener("click", ({ detail }) => {
    const isByKeyboard = detail === 0;
    tap({ button: isByKeyboard ? shown[index]?.label ?? "" : pressed });
  });
});
