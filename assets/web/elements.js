// The parts of the page that several modules use.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

export const stage = element("stage", HTMLElement);
export const canvas = element("screen", HTMLCanvasElement);
/** The hidden field that takes typed text. */
export const keys = element("keys", HTMLInputElement);
export const isTouch = matchMedia("(pointer: coarse)").matches;

const TOAST_MILLIS = 4000;
const toast = element("toast", HTMLElement);
let toastTimer = 0;

/**
 * Shows a line for a few seconds.
 * @param {string} text
 * @returns {void}
 */
export function say(text) {
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { toast.textContent = ""; }, TOAST_MILLIS);
}

/**
 * @param {number} rgb
 * @returns {string}
 */
export function colour(rgb) {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}
