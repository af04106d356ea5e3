// Taps, clicks, swipes and the wheel.

import { sendInput } from "./connection.js";
import { canvas } from "./elements.js";
import { cellAt } from "./screen.js";

/** @typedef {{x: number, y: number, cell: [number, number], situation: number, isSwipe: boolean}} Press */

/** Nobody reads a screen and taps it in less time, so an earlier tap was meant for the one before. */
const REACTION_MILLIS = 250;
/** The first screen comes under a finger that may be in the middle of a double tap on Go. */
const ARRIVAL_MILLIS = 450;
/** How far a finger goes, in CSS pixels, to begin a swipe and for each further step of it. */
const [SWIPE_START, SWIPE_STEP] = [30, 110];
const WHEEL_STEP = 50;

let situation = { now: -1, before: -1, readAt: 0 };
/**
 * By pointer, since two thumbs may be down at once.
 * @type {Map<number, Press>}
 */
const presses = new Map();
let wheeled = 0;

/**
 * @param {number} now The server's number for what the player is faced with.
 * @returns {boolean} Whether it is new.
 */
export function noteSituation(now) {
  if (now === situation.now) return false;
  const wait = situation.now < 0 ? ARRIVAL_MILLIS : REACTION_MILLIS;
  situation = { now, before: situation.now, readAt: performance.now() + wait };
  return true;
}

/** @returns {void} */
export function forgetSituation() {
  situation = { now: -1, before: -1, readAt: 0 };
}

/** @returns {number} */
function seenSituation() {
  return performance.now() < situation.readAt ? situation.before : situation.now;
}

/**
 * @param {{cell: [number, number]} | {button: string}} on
 * @param {number} [seen]
 * @returns {void}
 */
export function tap(on, seen = seenSituation()) {
  if (seen >= 0) sendInput({ input: { tap: { on, situation: seen, millis: Math.round(performance.now()) } } });
}

canvas.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  presses.set(event.pointerId, { x: event.clientX, y: event.clientY, cell: cellAt(event), situation: seenSituation(), isSwipe: false });
});

canvas.addEventListener("pointermove", ({ pointerId, pointerType, clientX, clientY }) => {
  const press = presses.get(pointerId);
  if (!press || pointerType === "mouse") return;
  const [across, down] = [clientX - press.x, clientY - press.y];
  const isSideways = Math.abs(across) > Math.abs(down);
  // Sideways turns one page, however far it goes.
  if (press.isSwipe ? Math.abs(down) < SWIPE_STEP : Math.hypot(across, down) < SWIPE_START) return;
  const [behind, ahead] = isSideways && !press.isSwipe ? ["Left", "Right"] : ["Up", "Down"];
  const distance = behind === "Left" ? across : down;
  sendInput({ input: { swipe: { row: press.cell[1], towards: distance > 0 ? behind : ahead } } });
  Object.assign(press, { y: clientY, isSwipe: true });
});

canvas.addEventListener("pointerup", ({ pointerId }) => {
  const press = presses.get(pointerId);
  if (press && !press.isSwipe) tap({ cell: press.cell }, press.situation);
  presses.delete(pointerId);
});
for (const kind of /** @type {const} */ (["pointercancel", "pointerleave"])) {
  canvas.addEventListener(kind, ({ pointerId }) => presses.delete(pointerId));
}

canvas.addEventListener("wheel", ({ deltaY }) => {
  wheeled += deltaY;
  if (Math.abs(wheeled) < WHEEL_STEP) return;
  sendInput({ input: { wheel: wheeled < 0 ? "Up" : "Down" } });
  wheeled = 0;
}, { passive: true });
