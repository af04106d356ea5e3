// The address and the tab's history: what a reload comes back to, and what Back does.
//
// The history holds what is remembered, since a browser that blocks cookies refuses its storage too.

import { press } from "./connection.js";
import { element } from "./elements.js";

/** @typedef {?[code: string, isSeated: boolean]} Room */
/**
 * @typedef {object} Memory
 * @property {string} [person]
 * @property {string} [visit]
 */

const query = new URLSearchParams(location.search);
const [, path, linkedRoom] = location.pathname.split("/");
const secret = location.hash.slice(1);

/** The link that the page was opened by, which the next person on this device may use too. */
export const link = {
  room: linkedRoom ?? "",
  token: path === "r" ? secret : "",
  class: path === "c" ? secret : "",
  code: path === "me" ? secret : "",
};
/** Where this tab is now. */
export const place = {
  room: link.room,
  token: link.token,
  watch: query.has("watch"),
  plain: query.has("plain"),
  lesson: path === "l" ? secret : "",
};
/** @type {Memory} */
export let memory = history.state?.memory ?? {};
/** While Esc has something to close, the page sits on an extra entry, so that Back stays on the site. */
let isOnExtraEntry = history.state?.isOnExtraEntry === true;
let canGoBack = isOnExtraEntry;
let isGoingForward = false;

/**
 * @param {boolean} isPlain
 * @returns {string}
 */
function address(isPlain) {
  let [path, hash] = [place.room ? `/r/${place.room}` : "/", place.token];
  if (!place.room && link.class) [path, hash] = ["/c", link.class];
  else if (place.lesson) [path, hash] = ["/l", place.lesson];
  const flags = [...(place.watch ? ["watch"] : []), ...(isPlain ? ["plain"] : [])].join("&");
  return `${path}${flags ? `?${flags}` : ""}${hash ? `#${hash}` : ""}`;
}

/** @returns {void} */
export function showAddress() {
  const [state, own] = [{ memory, isOnExtraEntry }, address(place.plain)];
  // Safari allows only so many changes in a minute.
  const isSame = JSON.stringify(history.state) === JSON.stringify(state) && location.href === location.origin + own;
  if (!isSame && !isGoingForward) history.replaceState(state, "", own);
  const other = element("switch", HTMLAnchorElement);
  other.href = address(!place.plain);
  other.textContent = place.plain ? "Pictures" : "Plain text, for screen readers";
}

/**
 * @param {Memory} next
 * @returns {void}
 */
export function remember(next) {
  memory = next;
  showAddress();
}

/**
 * The address is the room's whole link, so that it can be shared from the browser too.
 * @param {Room} room
 * @param {?string} roomLink
 * @returns {void}
 */
export function noteRoom(room, roomLink) {
  [place.room, place.watch] = room ? [room[0], !room[1]] : ["", false];
  place.token = roomLink?.split("#")[1] ?? (place.room === link.room ? link.token : "");
  showAddress();
}

/**
 * @param {boolean} hasWayBack
 * @returns {void}
 */
export function noteWayBack(hasWayBack) {
  canGoBack = hasWayBack;
  if (!canGoBack || isOnExtraEntry || isGoingForward) return;
  isOnExtraEntry = true;
  history.pushState({ memory, isOnExtraEntry }, "");
}

addEventListener("popstate", ({ state }) => {
  // One card's link differs from another's only after the #, for which a browser loads nothing.
  if (state === null) return location.reload();
  const isBack = isOnExtraEntry && !state.isOnExtraEntry;
  [isOnExtraEntry, isGoingForward] = [state.isOnExtraEntry, false];
  showAddress();
  if (isBack && canGoBack) {
    press("Esc");
    // Chrome skips an entry that is pushed without a tap, so the same one is used again.
    isGoingForward = true;
    history.forward();
  } else if (isBack) {
    history.back();
  }
});
