// Paints the server's cells on the canvas.

import { canvas, colour } from "./elements.js";

/** @typedef {[x: number, y: number, ink: ?number, paper: ?number, flags: number, text: string]} Run */
/** @typedef {{symbol: string, ink: ?number, paper: ?number, flags: number}} Cell */

const [BOLD, DIM, UNDERLINED, REVERSED, SINGLE, WIDE] = [1, 2, 4, 8, 16, 32];
const [PAPER, INK] = [0x14151f, 0xe8e8f0];
const FONT = 'ui-monospace, "DejaVu Sans Mono", "Cascadia Mono", Menlo, Consolas, monospace';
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

/** A key of two rows has its label this far below the first, and reaches twice as far into the second. */
const LABEL_DROP = 0.38;

const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
/** @type {Cell[][]} */
let cells = [];
/** @type {?[number, number]} */
let cursor = null;
/**
 * Those keys, as column, row, width and height.
 * @type {number[][]}
 */
let keys = [];
/** A cell's width in the device's own pixels. It is twice as high, so that half blocks are square. */
let unit = 1;
/** The width and height that the canvas may take, in CSS pixels. */
let room = [1, 1];

/**
 * Which row of a two-row key a cell is in, if any.
 * @param {number} column
 * @param {number} row
 * @returns {number | undefined}
 */
function keyRow(column, row) {
  const key = keys.find(([left, top, width, height]) => column >= left && column < left + width && row >= top && row < top + height);
  return key && row - key[1];
}

/**
 * Draws the part of a symbol that falls in the cell at a place.
 * @param {Cell} cell
 * @param {number} x
 * @param {number} y
 * @param {number} drop In rows.
 * @returns {void}
 */
function drawSymbol({ symbol, flags }, x, y, drop) {
  if (symbol === " ") return;
  const [width, height] = [flags & WIDE ? 2 * unit : unit, 2 * unit];
  pen.save();
  pen.beginPath();
  pen.rect(x, y, width, height);
  pen.clip();
  pen.font = `${flags & BOLD ? "bold " : ""}${unit * 1.64}px ${FONT}`;
  pen.textAlign = "center";
  pen.fillText(symbol, x + width / 2, y + Math.round(height * (0.76 + drop)), width);
  pen.restore();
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
  const above = cells[row - 1]?.[column];
  if (above && ["▀", " "].includes(symbol) && keyRow(column, row) === 1) {
    pen.fillStyle = colour(above.paper ?? PAPER);
    pen.fillRect(x, y, width, Math.round(2 * LABEL_DROP * height));
    pen.fillStyle = colour(above.ink ?? INK);
    return drawSymbol(above, x, y, LABEL_DROP - 1);
  }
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
  } else {
    drawSymbol(cell, x, y, keyRow(column, row) === 0 ? LABEL_DROP : 0);
  }
  if (flags & UNDERLINED) pen.fillRect(x, y + height - thin, width, thin);
  pen.globalAlpha = 1;
  if (cursor?.[0] === column && cursor[1] === row) pen.fillRect(x, y, 2 * thin, height);
}

/**
 * Gives the canvas whole device pixels for each cell, so that no seam shows, and draws all of it.
 * @param {number[]} [size]
 * @returns {void}
 */
export function fitCanvas(size = room) {
  room = size;
  const [columns, rows] = [cells[0]?.length ?? 1, cells.length || 1];
  unit = Math.max(1, Math.floor(Math.min(room[0] / columns, room[1] / rows / 2) * devicePixelRatio));
  [canvas.width, canvas.height] = [columns * unit, rows * 2 * unit];
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  canvas.style.height = `${canvas.height / devicePixelRatio}px`;
  drawAll();
}

/** @returns {void} */
function drawAll() {
  // From the right, so that a wide symbol covers the cell after it.
  cells.forEach((row, y) => {
    for (let x = row.length - 1; x >= 0; x -= 1) drawCell(x, y);
  });
}

/**
 * @param {[number, number]} size
 * @param {Run[]} runs
 * @returns {void}
 */
export function paint([columns, rows], runs) {
  if (cells.length !== rows || cells[0].length !== columns) {
    cells = Array.from({ length: rows }, () => new Array(columns));
    fitCanvas();
  }
  for (const [x, y, ink, paper, flags, text] of runs) {
    (flags & SINGLE ? [text] : [...text]).forEach((symbol, step) => {
      cells[y][x + step] = { symbol, ink, paper, flags };
      drawCell(x + step, y);
      if (keyRow(x + step, y) === 0) drawCell(x + step, y + 1);
    });
  }
}

/**
 * @param {typeof keys} next
 * @returns {void}
 */
export function showKeys(next) {
  if (String(next) === String(keys)) return;
  keys = next;
  drawAll();
}

/**
 * @param {typeof cursor} next
 * @returns {void}
 */
export function showCursor(next) {
  const before = cursor;
  cursor = next;
  for (const cell of [before, next]) if (cell) drawCell(...cell);
}

/**
 * A cell's width and height, in CSS pixels.
 * @returns {[number, number]}
 */
export function cellSize() {
  return [unit / devicePixelRatio, (2 * unit) / devicePixelRatio];
}

/**
 * @param {MouseEvent} event
 * @returns {[column: number, row: number]}
 */
export function cellAt({ clientX, clientY }) {
  const [{ left, top }, [width, height]] = [canvas.getBoundingClientRect(), cellSize()];
  return [Math.max(0, Math.floor((clientX - left) / width)), Math.max(0, Math.floor((clientY - top) / height))];
}
