// Shows the screens that the server draws, and sends back keys and taps. It knows no rules.

/** @typedef {string | {Char: string} | {Ctrl: string} | {Function: number}} Key */
/** @typedef {[x: number, y: number, ink: ?number, paper: ?number, flags: number, text: string]} Run */
/** @typedef {{symbol: string, ink: ?number, paper: ?number, flags: number}} Cell */
/**
 * @typedef {object} Surroundings
 * @property {{label: string, key: Key}[]} buttons
 * @property {boolean} typing
 * @property {?[number, number]} cursor
 * @property {?[code: string, isSeated: boolean]} room
 * @property {boolean} turn
 */
/**
 * @typedef {object} Frame
 * @property {[number, number]} size
 * @property {Run[]} runs
 * @property {?Surroundings} around
 * @property {boolean} bell
 * @property {?string} copy
 * @property {?[name: string, text: string]} download
 */
/** @typedef {{kind: string, note?: string, line?: string, retry?: boolean}} Notice */

const [BOLD, DIM, UNDERLINED, REVERSED, SINGLE, WIDE] = [1, 2, 4, 8, 16, 32];
const [PAPER, INK] = [0x14151f, 0xe8e8f0];
const FONT = 'ui-monospace, "DejaVu Sans Mono", "Cascadia Mono", Menlo, Consolas, monospace';
/** The sizes that Recess draws for, each with the narrowest cell, in CSS pixels, that suits it. */
const GRIDS = [[120, 36, 11], [80, 24, 7], [60, 20, 0]];
const PING_MILLIS = 5000;
/** A phone's keyboard reports a deletion only if there is something to delete. */
const FILLER = "\u200b";
/** @type {Record<string, string>} */
const NAMED_KEYS = {
  Enter: "Enter", Escape: "Esc", Tab: "Tab", Backspace: "Backspace", Delete: "Delete",
  ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right",
  Home: "Home", End: "End", PageUp: "PageUp", PageDown: "PageDown",
};
/**
 * Symbols that must meet their neighbours, as rectangles in eighths of a cell.
 * @type {Record<string, number[][]>}
 */
const BLOCKS = { "▀": [[0, 0, 8, 4]], "█": [[0, 0, 8, 8]], "▌": [[0, 0, 4, 8]] };
[..."▁▂▃▄▅▆▇"].forEach((symbol, step) => { BLOCKS[symbol] = [[0, 7 - step, 8, step + 1]]; });
/**
 * Which edges each line symbol reaches: left, right, up and down.
 * @type {Record<string, string>}
 */
const LINES = { "─": "lr", "│": "ud", "╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu", "├": "udr", "┤": "udl" };

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

const stage = element("stage", HTMLElement);
const canvas = element("screen", HTMLCanvasElement);
const keys = element("keys", HTMLInputElement);
const buttons = element("buttons", HTMLElement);
const status = element("status", HTMLElement);
const again = element("again", HTMLButtonElement);
const ask = element("ask", HTMLFormElement);
const answer = element("answer", HTMLInputElement);
const log = element("log", HTMLElement);
const line = element("line", HTMLInputElement);
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
const isTouch = matchMedia("(pointer: coarse)").matches;

const query = new URLSearchParams(location.search);
const hello = {
  name: sessionStorage.getItem("name") ?? "",
  phrase: sessionStorage.getItem("phrase") ?? "",
  room: location.pathname.split("/")[2] ?? "",
  token: location.hash.slice(1),
  watch: query.has("watch"),
  plain: query.has("plain"),
};
/** @type {?WebSocket} */
let socket = null;
/** @type {"name" | "phrase"} */
let asked = "name";
let isIn = false;
let isEnded = false;
let failures = 0;
let unansweredPings = 0;
/** @type {?AudioContext} */
let audio = null;
/** @type {Cell[][]} */
let cells = [];
/** @type {Surroundings} */
let around = { buttons: [], typing: false, cursor: null, room: null, turn: false };
/** A cell's width in the device's own pixels. It is twice as high, so that half blocks are square. */
let unit = 1;

/**
 * The columns and rows that suit the window.
 * @returns {[number, number]}
 */
function wantedSize() {
  const { clientWidth: width, clientHeight: height } = stage;
  const cell = (/** @type {number[]} */ [columns, rows]) => Math.min(width / columns, height / rows / 2);
  const grid = GRIDS.find((grid) => cell(grid) >= grid[2]) ?? GRIDS[2];
  const size = Math.max(Math.floor(cell(grid) * devicePixelRatio), 1) / devicePixelRatio;
  const fit = (/** @type {number} */ cells, /** @type {number} */ least) =>
    Math.max(least, Math.min(Math.floor(cells), Math.floor(least * 1.4)));
  return [fit(width / size, grid[0]), fit(height / size / 2, grid[1])];
}

/**
 * @param {number} rgb
 * @returns {string}
 */
function colour(rgb) {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

/**
 * @param {number} column
 * @param {number} row
 * @returns {void}
 */
function drawCell(column, row) {
  const cell = cells[row]?.[column];
  if (!cell) return;
  const { symbol, flags } = cell;
  let [ink, paper] = [cell.ink ?? INK, cell.paper ?? PAPER];
  if (flags & REVERSED) [ink, paper] = [paper, ink];
  const [x, y, width, height] = [column * unit, row * 2 * unit, flags & WIDE ? 2 * unit : unit, 2 * unit];
  const thin = Math.max(1, Math.round(unit / 8));
  pen.fillStyle = colour(paper);
  pen.fillRect(x, y, width, height);
  pen.fillStyle = colour(ink);
  pen.globalAlpha = symbol === "▒" ? 0.4 : flags & DIM ? 0.6 : 1;
  if (symbol === "▒") {
    pen.fillRect(x, y + thin * 2, width, height - thin * 2);
  } else if (Object.hasOwn(BLOCKS, symbol)) {
    for (const [left, top, wide, tall] of BLOCKS[symbol]) {
      const down = Math.round((top * height) / 8);
      pen.fillRect(x + left, y + down, Math.round((wide * width) / 8), Math.round(((top + tall) * height) / 8) - down);
    }
  } else if (Object.hasOwn(LINES, symbol)) {
    const [across, down] = [(width - thin) >> 1, (height - thin) >> 1];
    if (LINES[symbol].includes("l")) pen.fillRect(x, y + down, across + thin, thin);
    if (LINES[symbol].includes("r")) pen.fillRect(x + across, y + down, width - across, thin);
    if (LINES[symbol].includes("u")) pen.fillRect(x + across, y, thin, down + thin);
    if (LINES[symbol].includes("d")) pen.fillRect(x + across, y + down, thin, height - down);
  } else if (symbol !== " ") {
    pen.save();
    pen.beginPath();
    pen.rect(x, y, width, height);
    pen.clip();
    pen.font = `${flags & BOLD ? "bold " : ""}${unit * 1.64}px ${FONT}`;
    pen.textAlign = "center";
    pen.fillText(symbol, x + width / 2, y + Math.round(height * 0.76), width);
    pen.restore();
  }
  if (flags & UNDERLINED) pen.fillRect(x, y + height - thin, width, thin);
  pen.globalAlpha = 1;
  if (around.cursor?.[0] === column && around.cursor[1] === row) pen.fillRect(x, y, 2 * thin, height);
}

/**
 * Gives the canvas whole device pixels for each cell, so that no seam shows, and draws all of it.
 * @returns {void}
 */
function fitCanvas() {
  const [columns, rows] = [cells[0]?.length ?? 1, cells.length || 1];
  const cell = Math.min(stage.clientWidth / columns, stage.clientHeight / rows / 2);
  unit = Math.max(1, Math.floor(cell * devicePixelRatio));
  [canvas.width, canvas.height] = [columns * unit, rows * 2 * unit];
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  canvas.style.height = `${canvas.height / devicePixelRatio}px`;
  // From the right, so that a wide symbol covers the cell after it.
  cells.forEach((row, y) => {
    for (let x = row.length - 1; x >= 0; x -= 1) drawCell(x, y);
  });
}

/**
 * @param {unknown} message
 * @returns {void}
 */
function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/**
 * @param {Key} key
 * @returns {void}
 */
function press(key) {
  if (isIn) send({ input: { key } });
}

/**
 * @param {string} label
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function button(label, action) {
  const made = document.createElement("button");
  made.textContent = label;
  // The focus stays where it is, or a phone's keyboard would close at each tap.
  made.addEventListener("mousedown", (event) => event.preventDefault());
  made.addEventListener("click", action);
  return made;
}

/** @returns {void} */
function raiseKeyboard() {
  keys.blur();
  keys.focus();
}

/**
 * @param {Surroundings} next
 * @returns {void}
 */
function showSurroundings(next) {
  const before = around;
  around = next;
  for (const cursor of [before.cursor, next.cursor]) if (cursor) drawCell(...cursor);
  if (JSON.stringify([before.buttons, before.typing]) !== JSON.stringify([next.buttons, next.typing])) {
    buttons.replaceChildren(...next.buttons.map(({ label, key }) => {
      const made = button(label, () => press(key));
      made.classList.toggle("main", key === "Enter");
      return made;
    }));
    if (next.typing && isTouch) buttons.prepend(button("keyboard", raiseKeyboard));
  }
  if (!isTouch || (next.typing && !before.typing)) keys.focus();
  if (isTouch && !next.typing) keys.blur();
  document.title = next.turn ? "● Your turn · Recess" : "Recess";
  // The address names the room, so that a reload comes back to it.
  hello.token = next.room?.[0] === hello.room ? hello.token : "";
  [hello.room, hello.watch] = next.room ? [next.room[0], !next.room[1]] : ["", false];
  const path = hello.room ? `/r/${hello.room}` : "/";
  history.replaceState(null, "", `${path}${hello.watch ? "?watch" : ""}${hello.token ? `#${hello.token}` : ""}`);
  linkOtherMode();
}

/** @returns {void} */
function linkOtherMode() {
  const link = element("switch", HTMLAnchorElement);
  link.href = `${location.pathname}${hello.plain ? "?" : "?plain"}${location.hash}`;
  if (hello.plain) link.textContent = "Pictures";
}

/** @returns {void} */
function chime() {
  if (!audio) return;
  const [tone, loudness] = [audio.createOscillator(), audio.createGain()];
  tone.frequency.value = 660;
  loudness.gain.setValueAtTime(0.08, audio.currentTime);
  loudness.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(loudness).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

/**
 * A page on plain HTTP has no `navigator.clipboard`, and a phone copies only in a tap.
 * @param {string} text
 * @returns {void}
 */
function copy(text) {
  const tryCopying = () => {
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    keys.select();
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  };
  if (!tryCopying()) buttons.prepend(button("tap to copy", tryCopying));
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {void}
 */
function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = name;
  link.click();
}

/**
 * @param {Frame} frame
 * @returns {void}
 */
function showFrame(frame) {
  const [columns, rows] = frame.size;
  if (cells.length !== rows || cells[0].length !== columns) {
    cells = Array.from({ length: rows }, () => new Array(columns));
    fitCanvas();
  }
  for (const [x, y, ink, paper, flags, text] of frame.runs) {
    (flags & SINGLE ? [text] : [...text]).forEach((symbol, step) => {
      cells[y][x + step] = { symbol, ink, paper, flags };
      drawCell(x + step, y);
    });
  }
  if (frame.around) showSurroundings(frame.around);
  if (frame.bell) chime();
  if (frame.copy !== null) copy(frame.copy);
  if (frame.download) download(...frame.download);
}

/**
 * @param {string} text
 * @returns {void}
 */
function showText(text) {
  for (const part of text.split("\n").filter((part) => part.trim())) {
    const paragraph = document.createElement("p");
    paragraph.textContent = part;
    log.append(paragraph);
  }
  while (log.childElementCount > 500) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
}

/**
 * @param {boolean} isAsking
 * @returns {void}
 */
function showPart(isAsking) {
  ask.hidden = !isAsking;
  stage.hidden = buttons.hidden = isAsking || hello.plain;
  element("plain", HTMLElement).hidden = isAsking || !hello.plain;
}

/** @returns {void} */
function greet() {
  showPart(false);
  const [columns, rows] = wantedSize();
  send({ ...hello, columns, rows });
}

/**
 * @param {Notice} notice
 * @returns {void}
 */
function showNotice(notice) {
  if (notice.kind === "ask-name" || notice.kind === "ask-phrase") {
    asked = notice.kind === "ask-name" ? "name" : "phrase";
    hello[asked] = status.textContent = answer.value = "";
    element("question", HTMLElement).textContent = asked === "name" ? "What is your name?" : "What is the pass phrase?";
    element("note", HTMLElement).textContent = notice.note ?? "";
    showPart(true);
    answer.focus();
  } else if (notice.kind === "welcome") {
    [isIn, failures, status.textContent] = [true, 0, ""];
    // A guest who has stored nothing is forgotten on leaving, and would be asked again.
    sessionStorage.setItem("name", hello.name);
    sessionStorage.setItem("phrase", hello.phrase);
    if (hello.plain) line.focus();
  } else if (notice.kind === "goodbye") {
    isEnded = !notice.retry;
    again.hidden = !isEnded;
    status.textContent = notice.line || "You have left.";
    // The room may be why it ended, unless its link is this guest's only way in.
    if (isEnded && !hello.token) hello.room = "";
  }
}

/** @returns {void} */
function connect() {
  const opened = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  opened.binaryType = "arraybuffer";
  [socket, unansweredPings] = [opened, 0];
  opened.addEventListener("open", greet);
  opened.addEventListener("close", () => { if (socket === opened) comeBack(); });
  opened.addEventListener("message", ({ data }) => {
    if (socket !== opened) return;
    unansweredPings = 0;
    if (typeof data === "string") showNotice(JSON.parse(data));
    else if (hello.plain) showText(new TextDecoder().decode(data));
    else showFrame(JSON.parse(new TextDecoder().decode(data)));
  });
}

/** @returns {void} */
function comeBack() {
  socket?.close();
  [socket, isIn] = [null, false];
  // Someone who is slow to type a name is connected again when they have.
  if (isEnded || !ask.hidden) return;
  status.textContent = "The connection was lost. Bringing you back…";
  failures += 1;
  setTimeout(connect, Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random()));
}

/**
 * @param {KeyboardEvent} event
 * @returns {?Key} Null for a key that is the browser's, or that comes as typed text.
 */
function keyOf(event) {
  if (event.isComposing || event.metaKey || event.altKey) return null;
  if (event.ctrlKey) {
    const letter = /^[a-z]$/i.test(event.key) ? event.key : /^Key(.)$/.exec(event.code)?.[1];
    return letter && !/[cv]/i.test(letter) ? { Ctrl: letter.toLowerCase() } : null;
  }
  // Shift-Tab is left alone, so that the keyboard can always reach the rest of the page.
  if (event.key === "Tab" && event.shiftKey) return null;
  if (/^F[1-4]$/.test(event.key)) return { Function: Number(event.key[1]) };
  return NAMED_KEYS[event.key] ?? null;
}

keys.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  if (key === null) return;
  event.preventDefault();
  press(key);
});

/** What the hidden field held when it was last read. */
let typed = FILLER;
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
  // Typing over the filler, as after a copy, deletes nothing.
  before.slice(added.length > 0 ? Math.max(same, 1) : same).forEach(() => press("Backspace"));
  added.forEach((symbol) => press({ Char: symbol }));
  if (!isComposing) keys.value = FILLER;
  typed = keys.value;
}
keys.value = FILLER;
keys.addEventListener("input", (event) => {
  const isComposing = event instanceof InputEvent && event.isComposing;
  if (isTouch || !isComposing) sendTyped(isComposing);
});
keys.addEventListener("compositionend", () => sendTyped(false));
keys.addEventListener("paste", (event) => {
  event.preventDefault();
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (text.length > 8000) status.textContent = "That is too long to paste.";
  else send({ input: { paste: text } });
});

canvas.addEventListener("mousedown", (event) => event.preventDefault());
canvas.addEventListener("click", (event) => {
  const cell = unit / devicePixelRatio;
  if (isIn) send({ input: { click: [event.offsetX / cell, event.offsetY / cell / 2].map((at) => Math.max(0, Math.floor(at))) } });
  if (!isTouch) keys.focus();
  else if (around.cursor) raiseKeyboard();
});
let scrolled = 0;
canvas.addEventListener("wheel", (event) => {
  scrolled += event.deltaY;
  if (Math.abs(scrolled) < 50 || !isIn) return;
  send({ input: { wheel: scrolled < 0 ? "Up" : "Down" } });
  scrolled = 0;
}, { passive: true });

ask.addEventListener("submit", (event) => {
  event.preventDefault();
  hello[asked] = answer.value;
  showPart(false);
  if (socket) greet();
  else connect();
});
element("entry", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  send({ line: line.value });
  line.value = "";
});
again.addEventListener("click", () => {
  [isEnded, again.hidden] = [false, true];
  connect();
});
// A browser allows sound only after its user has done something.
for (const kind of ["click", "keydown"]) addEventListener(kind, () => { audio ??= new AudioContext(); });

new ResizeObserver(() => {
  if (stage.hidden) return;
  fitCanvas();
  if (isIn) send({ resize: wantedSize() });
}).observe(stage);

setInterval(() => {
  if (!isIn) return;
  unansweredPings += 1;
  if (unansweredPings > 2) comeBack();
  else send("ping");
}, PING_MILLIS);

linkOtherMode();
connect();
