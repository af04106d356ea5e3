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
/** @typedef {{id: string, name: string}} Known */
/**
 * @typedef {({kind: "ask-phrase" | "ask-name" | "ask-card"}
 *   | {kind: "ask-who", people: Known[]}
 *   | {kind: "ask-code", name: string}) & {note: string, is_lesson_on: boolean}} Question
 */
/**
 * @typedef {Question
 *   | {kind: "welcome", person: string}
 *   | {kind: "lesson", digits: string}
 *   | {kind: "room", room: Surroundings["room"]}
 *   | {kind: "pong"}
 *   | {kind: "goodbye", line: string, then: "come-back" | "wait" | "ask-who"}} Notice
 */
/**
 * @typedef {object} Answers
 * @property {?string} [person]
 * @property {string} [forget]
 * @property {boolean} [is_someone_else]
 * @property {string} [class_link]
 * @property {string} [name]
 * @property {string} [phrase]
 * @property {string} [code]
 * @property {boolean} [has_no_code]
 */

const [BOLD, DIM, UNDERLINED, REVERSED, SINGLE, WIDE] = [1, 2, 4, 8, 16, 32];
const [PAPER, INK] = [0x14151f, 0xe8e8f0];
const FONT = 'ui-monospace, "DejaVu Sans Mono", "Cascadia Mono", Menlo, Consolas, monospace';
/** The sizes that Recess draws for, each with the narrowest cell, in CSS pixels, that suits it. */
const GRIDS = [[120, 36, 11], [80, 24, 7]];
/** The smallest sizes. A small page gets whichever has the larger cells. */
const [WIDE_GRID, TALL_GRID] = [[60, 20], [40, 28]];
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
const [, path, linkedRoom] = location.pathname.split("/");
const secret = location.hash.slice(1);
/** The link that the page was opened by, which the next person on this device may use too. */
const link = { room: linkedRoom ?? "", token: path === "r" ? secret : "", class: path === "c" ? secret : "" };
/** The digits of the lesson that this tab is in. */
let lesson = path === "l" ? secret : "";
const hello = { room: link.room, token: link.token, watch: query.has("watch"), plain: query.has("plain") };
// A class's link is a bookmark on shared tablets, so whoever opens it may be another pupil.
if (link.class) sessionStorage.clear();
/**
 * What has been said of who is here. A tab remembers that through a reload.
 * @type {Answers}
 */
let answers = path === "me" || path === "l" ? { code: secret } : { person: sessionStorage.getItem("person"), class_link: link.class };
/** @type {?WebSocket} */
let socket = null;
/** @type {"name" | "phrase" | "code"} */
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
  const smallest = cell(TALL_GRID) > cell(WIDE_GRID) ? TALL_GRID : WIDE_GRID;
  const grid = GRIDS.find((grid) => cell(grid) >= grid[2]) ?? smallest;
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
  noteRoom(next.room);
}

/**
 * @param {Surroundings["room"]} room
 * @returns {void}
 */
function noteRoom(room) {
  [hello.room, hello.watch] = room ? [room[0], !room[1]] : ["", false];
  hello.token = hello.room === link.room ? link.token : "";
  showAddress();
}

/**
 * The address names the room or the lesson, so that a reload or a change of mode comes back to it in the same way.
 * @returns {void}
 */
function showAddress() {
  let [place, hash] = [hello.room ? `/r/${hello.room}` : "/", hello.token];
  if (!hello.room && link.class) [place, hash] = ["/c", link.class];
  else if (lesson) [place, hash] = ["/l", lesson];
  const address = (/** @type {boolean} */ isPlain) => {
    const flags = [...(hello.watch ? ["watch"] : []), ...(isPlain ? ["plain"] : [])].join("&");
    return `${place}${flags ? `?${flags}` : ""}${hash ? `#${hash}` : ""}`;
  };
  history.replaceState(null, "", address(hello.plain));
  const other = element("switch", HTMLAnchorElement);
  other.href = address(!hello.plain);
  if (hello.plain) other.textContent = "Pictures";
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
  send({ ...hello, ...answers, columns, rows });
}

/**
 * @param {Answers} more
 * @returns {void}
 */
function reply(more) {
  answers = { ...answers, ...more };
  showPart(false);
  if (socket) greet();
  else connect();
}

/**
 * @param {string} about
 * @param {[label: string, look: "main" | "minor" | "", action: () => void][]} choices
 * @returns {void}
 */
function showChoices(about, choices) {
  element("about", HTMLElement).textContent = about;
  const made = choices.map(([label, look, action]) => Object.assign(button(label, action), { type: "button", className: look }));
  element("choices", HTMLElement).replaceChildren(...made);
  element("field", HTMLElement).hidden = true;
  showPart(true);
  made[0]?.focus();
}

/**
 * @param {typeof asked} kind
 * @param {string} question
 * @param {string} hint
 * @returns {void}
 */
function showField(kind, question, hint) {
  // A wrong answer stays in the field to be corrected, and is not sent again.
  answer.value = asked === kind && element("note", HTMLElement).textContent ? answer.value : "";
  asked = kind;
  delete answers[kind];
  element("question", HTMLElement).textContent = question;
  element("hint", HTMLElement).textContent = hint;
  element("field", HTMLElement).hidden = false;
  answer.focus();
}

/**
 * @param {Known[]} people
 * @param {boolean} isLessonOn
 * @returns {void}
 */
function askWho(people, isLessonOn) {
  const askWhomToForget = () => showChoices("Whom should this device forget? Their games stay, but they will need their code to come back.", [
    ["Nobody", "main", () => askWho(people, isLessonOn)],
    ...people.map(({ id, name }) => /** @type {[string, "", () => void]} */ ([`Forget ${name}`, "", () => reply({ forget: id })])),
  ]);
  showChoices("Who is playing?", [
    ...people.map(({ id, name }) => /** @type {[string, "main", () => void]} */ ([`Carry on as ${name}`, "main", () => reply({ person: id })])),
    [isLessonOn ? "Someone else, or a lesson" : "Someone else", "", () => reply({ is_someone_else: true })],
    ["Forget someone", "minor", askWhomToForget],
  ]);
}

/**
 * @param {Question} question
 * @returns {void}
 */
function showQuestion(question) {
  status.textContent = "";
  element("note", HTMLElement).textContent = question.note;
  answers = { ...answers, person: null, forget: undefined, code: "" };
  const startOver = () => {
    answers = { phrase: answers.phrase, class_link: link.class };
    reply({});
  };
  /** @type {[string, "minor", () => void][]} */
  const back = answers.is_someone_else ? [["Back", "minor", startOver]] : [];
  if (question.kind === "ask-who") {
    askWho(question.people, question.is_lesson_on);
  } else if (question.kind === "ask-code") {
    showChoices(`Someone here is called ${question.name} already. Is that you?`, [
      [`No, I am another ${question.name}`, "", () => reply({ has_no_code: true })],
      ["Choose another name", "minor", () => reply({ name: "", is_someone_else: true })],
    ]);
    showField("code", "Then type your code", "It is under Me, on the device that you used before.");
  } else if (question.kind === "ask-card") {
    showChoices("No lesson is on just now.", [["Look again", "", () => reply({})], ...back]);
    showField("code", "For homework, type the code on your card", "");
  } else {
    const [kind, wanted] = question.kind === "ask-name" ? /** @type {const} */ (["name", "your name"]) : /** @type {const} */ (["phrase", "the pass phrase"]);
    showChoices("", back);
    if (question.is_lesson_on) showField(kind, "What are the six digits on the board?", `If you are not in a lesson, type ${wanted} or your code.`);
    else showField(kind, `What is ${wanted}?`, "If you have a card, or have played here before, type your code instead.");
  }
}

/**
 * @param {Notice} notice
 * @returns {void}
 */
function showNotice(notice) {
  if (notice.kind === "welcome") {
    [isIn, failures, status.textContent] = [true, 0, ""];
    [answers, lesson] = [{ person: notice.person }, ""];
    sessionStorage.clear();
    sessionStorage.setItem("person", notice.person);
    if (hello.plain) line.focus();
  } else if (notice.kind === "lesson") {
    [isIn, failures, status.textContent] = [true, 0, ""];
    [answers, lesson] = [{ code: notice.digits, class_link: link.class }, notice.digits];
    sessionStorage.clear();
    noteRoom(null);
    if (hello.plain) line.focus();
  } else if (notice.kind === "room") {
    noteRoom(notice.room);
  } else if (notice.kind === "goodbye" && notice.then === "ask-who") {
    [answers, lesson] = [{ class_link: link.class }, ""];
    sessionStorage.clear();
    log.replaceChildren();
    noteRoom(link.room ? [link.room, true] : null);
    isIn = false;
    socket?.close();
    connect();
  } else if (notice.kind === "goodbye") {
    isEnded = notice.then === "wait";
    again.hidden = !isEnded;
    status.textContent = notice.line || "You have left.";
  } else if (notice.kind !== "pong") {
    showQuestion(notice);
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
  reply({ [asked]: answer.value });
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

// One card's link differs from another's only after the #, for which a browser loads nothing.
addEventListener("hashchange", () => location.reload());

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

showAddress();
connect();
