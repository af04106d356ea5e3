// Chooses the columns and rows for a window, and keeps a field in view above a phone's keyboard.

import { sendSize } from "./connection.js";
import { canvas, isTouch, keys, stage } from "./elements.js";
import { cellSize, fitCanvas } from "./screen.js";

/** @typedef {{least: [number, number], most: [number, number]}} Grid */

/** @type {Grid} */
const TALL = { least: [40, 26], most: [59, 42] };
/** @type {Grid} */
const WIDE = { least: [60, 19], most: [79, 34] };
/**
 * For a mouse, each with the narrowest cell that suits it. Sizes are in CSS pixels.
 * @type {(Grid & {cell: number})[]}
 */
const LARGER = [
  { least: [120, 35], most: [168, 49], cell: 11 },
  { least: [80, 23], most: [112, 32], cell: 7 },
];
/** A tablet has a phone's screens, with cells no wider than this for as long as more of them fit. */
const TABLET_CELL = 14;
/** A visible part that is this much shorter than the window has a keyboard under it. */
const LEAST_KEYBOARD = 100;
/** The rows that stay in view below a field. */
const ROWS_BELOW_FIELD = 3;

/** The stage's width and height with no keyboard up. */
let room = [1, 1];
/** The room and the pixel ratio that the screen was last fitted to. */
let fitted = "";
let windowWidth = 0;
let fieldRow = 0;

/** @returns {void} */
function measure() {
  const { classList } = document.body;
  classList.remove("above-keyboard");
  // Some browsers shrink the whole window for the keyboard.
  if (stage.hidden || (isTouch && document.activeElement === keys && innerWidth === windowWidth)) return;
  classList.toggle("sideways", isTouch && innerWidth > innerHeight);
  [room, windowWidth] = [[stage.clientWidth, stage.clientHeight], innerWidth];
}

/** @returns {void} */
function keepFieldInView() {
  const { height, scale, offsetTop } = visualViewport ?? { height: innerHeight, scale: 1, offsetTop: 0 };
  const { classList, style } = document.body;
  classList.toggle("above-keyboard", innerHeight - height * scale > LEAST_KEYBOARD || stage.clientHeight + LEAST_KEYBOARD < room[1]);
  style.setProperty("--visible-height", `${height * scale}px`);
  style.setProperty("--visible-top", `${offsetTop}px`);
  const spare = stage.clientHeight - canvas.clientHeight;
  const belowField = stage.clientHeight - (fieldRow + ROWS_BELOW_FIELD) * cellSize()[1];
  canvas.style.top = `${spare >= 0 ? Math.floor(spare / 2) : Math.max(spare, Math.min(0, belowField))}px`;
}

/**
 * The columns and rows that suit the window.
 * @returns {[number, number]}
 */
export function wantedSize() {
  measure();
  const [width, height] = room;
  const cell = (/** @type {Grid} */ { least }) => Math.min(width / least[0], height / least[1] / 2);
  const smallest = cell(TALL) > cell(WIDE) ? TALL : WIDE;
  const grid = LARGER.find((grid) => !isTouch && cell(grid) >= grid.cell) ?? smallest;
  const widest = isTouch ? Math.max(TABLET_CELL, width / grid.most[0]) : Infinity;
  const size = Math.max(Math.floor(Math.min(cell(grid), widest) * devicePixelRatio), 1) / devicePixelRatio;
  const fit = (/** @type {number} */ cells, /** @type {0 | 1} */ side) =>
    Math.max(grid.least[side], Math.min(Math.floor(cells), grid.most[side]));
  return [fit(width / size, 0), fit(height / size / 2, 1)];
}

/**
 * @param {?number} [row] That of the text field in use, if it has changed.
 * @returns {void}
 */
export function placeCanvas(row) {
  fieldRow = row ?? fieldRow;
  keepFieldInView();
}

/** @returns {void} */
export function fitWindow() {
  const size = wantedSize();
  if (!stage.hidden) {
    sendSize(size);
    fitCanvas(room);
    fitted = String([room, devicePixelRatio]);
  }
  keepFieldInView();
}

/**
 * A pinch or a keyboard is a resize too, and needs no new screen.
 * @returns {void}
 */
function noteResize() {
  measure();
  if (String([room, devicePixelRatio]) === fitted) keepFieldInView();
  else fitWindow();
}

addEventListener("resize", noteResize);
visualViewport?.addEventListener("resize", noteResize);
visualViewport?.addEventListener("scroll", keepFieldInView);
