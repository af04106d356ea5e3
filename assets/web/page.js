// Shows the screens that the server draws, and sends back keys and taps. It knows no rules.

import { link, memory, noteRoom, noteWayBack, place, remember, showAddress } from "./address.js";
import { showButtons } from "./buttons.js";
import { chime, showTurn } from "./chime.js";
import { copy } from "./clipboard.js";
import { connect, end, greet, reconnect } from "./connection.js";
import { colour, element, isTouch, stage } from "./elements.js";
import { noteTyping } from "./keyboard.js";
import { fitWindow, placeCanvas, wantedSize } from "./layout.js";
import { askForLine, clearText, showText } from "./plain.js";
import { forgetSituation, noteSituation } from "./pointer.js";
import { showQuestion } from "./questions.js";
import { paint, showCursor, showKeys } from "./screen.js";

/** @import {Room} from "./address.js" */
/** @import {Answers, Question} from "./questions.js" */
/**
 * @typedef {object} Surroundings
 * @property {number} situation
 * @property {boolean} is_moving
 * @property {import("./buttons.js").Buttons} buttons
 * @property {boolean} can_go_back
 * @property {Record<string, number>} colours
 * @property {boolean} typing
 * @property {?[number, number]} cursor
 * @property {number[][]} fields
 * @property {number[][]} keys
 * @property {?string} message
 * @property {Room} room
 * @property {?string} room_link
 * @property {boolean} turn
 */
/**
 * @typedef {object} Frame
 * @property {[number, number]} size
 * @property {import("./screen.js").Run[]} runs
 * @property {?Surroundings} around
 * @property {boolean} bell
 * @property {?string} copy
 * @property {?[name: string, text: string]} download
 */
/**
 * @typedef {Question
 *   | {kind: "welcome", person: string}
 *   | {kind: "lesson", digits: string}
 *   | {kind: "visit", id: string, inputs: number}
 *   | {kind: "room", room: Room, link: ?string}
 *   | {kind: "turn"}
 *   | {kind: "secret", is_secret: boolean}
 *   | {kind: "pong", inputs: number}
 *   | {kind: "goodbye", line: string, then: "come-back" | "wait" | "ask-who"}} Notice
 */

/**
 * What has been said of who is here.
 * @type {Answers}
 */
let answers = { person: memory.person, code: link.code || place.lesson, class_link: link.class };

/**
 * @param {"ask" | "play"} part
 * @returns {void}
 */
function showPart(part) {
  element("ask", HTMLElement).hidden = part !== "ask";
  stage.hidden = element("buttons", HTMLElement).hidden = part !== "play" || place.plain;
  element("plain", HTMLElement).hidden = part !== "play" || !place.plain;
  document.body.classList.toggle("playing", !stage.hidden);
}

/** @returns {void} */
function sayHello() {
  showPart("play");
  const [columns, rows] = wantedSize();
  greet({ ...place, ...answers, visit: memory.visit, touch: isTouch, columns, rows });
}

/**
 * @param {Surroundings["colours"]} colours
 * @returns {void}
 */
function showColours(colours) {
  const { style } = document.documentElement;
  for (const [name, rgb] of Object.entries(colours)) style.setProperty(`--${name}`, colour(rgb));
  style.colorScheme = colours.page > colours.text ? "light" : "dark";
  element("theme", HTMLMetaElement).content = colour(colours.page);
}

/**
 * @param {Surroundings} around
 * @returns {void}
 */
function showSurroundings(around) {
  const isNew = noteSituation(around.situation);
  showButtons(around.buttons, around.is_moving && !isNew);
  showColours(around.colours);
  showKeys(around.keys);
  showCursor(around.cursor);
  noteTyping(around);
  element("message", HTMLElement).textContent = around.message;
  showTurn(around.turn);
  noteRoom(around.room, around.room_link);
  noteWayBack(around.can_go_back);
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {void}
 */
function download(name, text) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
}

/**
 * @param {Frame} frame
 * @returns {void}
 */
function showFrame(frame) {
  paint(frame.size, frame.runs);
  if (frame.around) showSurroundings(frame.around);
  placeCanvas(frame.around?.cursor?.[1]);
  if (frame.bell) chime();
  if (frame.copy !== null) copy(frame.copy);
  if (frame.download) download(...frame.download);
}

/** @returns {void} */
function handOn() {
  [answers, place.lesson] = [{ class_link: link.class }, ""];
  remember({});
  clearText();
  noteRoom(link.room ? [link.room, true] : null, null);
  reconnect();
}

/**
 * @param {Notice} notice
 * @returns {void}
 */
function hear(notice) {
  switch (notice.kind) {
    case "welcome":
      [answers, place.lesson] = [{ person: notice.person }, ""];
      return remember({ person: notice.person });
    case "lesson":
      [answers, place.lesson] = [{ code: notice.digits, class_link: link.class }, notice.digits];
      remember({});
      return noteRoom(null, null);
    case "visit":
      remember({ ...memory, visit: notice.id });
      return place.plain ? askForLine(false) : fitWindow();
    case "room":
      return noteRoom(notice.room, notice.link);
    case "turn":
      chime();
      return showTurn(true);
    case "secret":
      return askForLine(notice.is_secret);
    case "pong":
      return;
    case "goodbye":
      remember({ person: memory.person });
      if (notice.then === "ask-who") handOn();
      else if (notice.then === "wait") end(notice.line || "You have left.");
      return;
    default:
      showPart("ask");
      forgetSituation();
      noteWayBack(false);
      return showQuestion({ ...notice, is_lesson_on: notice.is_lesson_on && !place.room }, answers, (next) => {
        answers = next;
        sayHello();
      });
  }
}

// The page is not loaded again, so it still knows who is here.
element("switch", HTMLAnchorElement).addEventListener("click", (event) => {
  event.preventDefault();
  place.plain = !place.plain;
  remember({ person: memory.person });
  noteWayBack(false);
  reconnect();
  element("switch", HTMLElement).blur();
});

showAddress();
connect({ opened: sayHello, heard: hear, shown: (text) => (place.plain ? showText(text) : showFrame(JSON.parse(text))) });
