// The socket: it notices a lost network, comes back, and sends again what did not arrive.

import { element, say } from "./elements.js";

/** @typedef {string | {Char: string} | {Ctrl: string} | {Function: number}} Key */
/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(notice: import("./page.js").Notice) => void} heard
 * @property {(text: string) => void} shown A frame, or plain text.
 */

const PING_MILLIS = 2000;
/** How long a silence is before the player is told, and before the socket is given up. */
const [DOUBT_MILLIS, GIVE_UP_MILLIS] = [1500, 6000];
const LOST = "The connection was lost. Bringing you back…";

const cover = element("cover", HTMLElement);
const again = element("again", HTMLButtonElement);
/** @type {Listener} */
let listener;
/** @type {?WebSocket} */
let socket = null;
/** @type {"arriving" | "asking" | "in" | "ended"} */
let state = "arriving";
let failures = 0;
let retryTimer = 0;
/** @type {number[]} */
let silenceTimers = [];
let visit = "";
/** The inputs that the server is known to have had in this visit, and those sent after them. */
let confirmed = 0;
/** @type {unknown[]} */
let unconfirmed = [];

/**
 * Covers the page with a line, so that nothing is done that could not arrive.
 * @param {string} line Empty to uncover it.
 * @returns {void}
 */
function showCover(line) {
  const status = element("status", HTMLElement);
  if (status.textContent !== line) status.textContent = line;
  cover.classList.toggle("shown", line !== "");
  again.hidden = state !== "ended";
}

/** @returns {void} */
function expectAnswer() {
  if (silenceTimers.length === 0) silenceTimers = [setTimeout(showCover, DOUBT_MILLIS, LOST), setTimeout(comeBack, GIVE_UP_MILLIS)];
}

/** @returns {void} */
function endSilence() {
  silenceTimers.splice(0).forEach((timer) => clearTimeout(timer));
}

/**
 * @param {unknown} message
 * @returns {void}
 */
function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** @returns {void} */
function ping() {
  if (state !== "in" || silenceTimers.length > 0) return;
  send("ping");
  expectAnswer();
}

/**
 * @param {number} inputs
 * @returns {void}
 */
function confirm(inputs) {
  unconfirmed = unconfirmed.slice(inputs - confirmed);
  confirmed = inputs;
}

/**
 * @param {string} id
 * @param {number} inputs
 * @returns {void}
 */
function begin(id, inputs) {
  if (id === visit) {
    confirm(inputs);
    unconfirmed.forEach(send);
  } else {
    if (unconfirmed.length > 0) say("What you did last may not have arrived.");
    [visit, confirmed, unconfirmed] = [id, inputs, []];
  }
  [state, failures] = ["in", 0];
}

/**
 * @param {string | ArrayBuffer} data
 * @returns {void}
 */
function receive(data) {
  endSilence();
  showCover("");
  if (typeof data !== "string") return listener.shown(new TextDecoder().decode(data));
  /** @type {import("./page.js").Notice} */
  const notice = JSON.parse(data);
  if (notice.kind === "pong") confirm(notice.inputs);
  if (notice.kind === "visit") begin(notice.id, notice.inputs);
  if (notice.kind === "goodbye") unconfirmed = [];
  if (notice.kind.startsWith("ask-")) state = "asking";
  listener.heard(notice);
}

/** @returns {void} */
function close() {
  socket?.close();
  socket = null;
  endSilence();
  clearTimeout(retryTimer);
}

/** @returns {void} */
function comeBack() {
  close();
  // Someone who is slow to type a name is connected again when they have.
  if (state === "asking") return;
  state = "arriving";
  showCover(LOST);
  failures += 1;
  retryTimer = setTimeout(reconnect, Math.min(125 * 2 ** failures, 3000) * (0.5 + Math.random()));
}

/** @returns {void} */
export function reconnect() {
  close();
  const opened = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  opened.binaryType = "arraybuffer";
  [socket, state] = [opened, "arriving"];
  expectAnswer();
  opened.addEventListener("open", listener.opened);
  opened.addEventListener("close", () => { if (socket === opened) comeBack(); });
  opened.addEventListener("message", ({ data }) => { if (socket === opened) receive(data); });
}

/**
 * @param {Listener} own
 * @returns {void}
 */
export function connect(own) {
  listener = own;
  reconnect();
}

/**
 * Says who is here, or opens the socket to say it.
 * @param {unknown} hello
 * @returns {void}
 */
export function greet(hello) {
  state = "arriving";
  if (socket) send(hello);
  else reconnect();
}

/**
 * Stops, until the player starts again.
 * @param {string} why
 * @returns {void}
 */
export function end(why) {
  close();
  state = "ended";
  showCover(why);
}

/**
 * Sends something that the player did. False if it could not be sent.
 * @param {{input: unknown} | {line: string}} message
 * @returns {boolean}
 */
export function sendInput(message) {
  if (state !== "in" || cover.classList.contains("shown")) return false;
  unconfirmed.push(message);
  send(message);
  ping();
  return true;
}

/**
 * @param {Key} key
 * @returns {void}
 */
export function press(key) {
  sendInput({ input: { key } });
}

/**
 * @param {[number, number]} size
 * @returns {void}
 */
export function sendSize(size) {
  if (state === "in") send({ resize: size });
}

setInterval(ping, PING_MILLIS);
again.addEventListener("click", reconnect);
document.addEventListener("visibilitychange", ping);
addEventListener("offline", () => { if (state === "in") showCover(LOST); });
addEventListener("online", () => { if (state === "arriving") reconnect(); });
