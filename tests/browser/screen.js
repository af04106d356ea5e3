// What a page was told to show, and where on its canvas that is.

/** Longer than the page takes a tap to be a double tap, or to be meant for the screen before. */
export const PAUSE_MILLIS = 480;

export class Screen {
  rows = [];
  around = {};
  changedAt = 0;

  show({ size, runs, around }) {
    if (this.rows.length !== size[1] || this.rows[0].length !== size[0]) this.rows = Array.from({ length: size[1] }, () => Array(size[0]).fill(" "));
    for (const [x, y, , , , text] of runs) [...text].forEach((symbol, step) => { this.rows[y][x + step] = symbol; });
    if (around && around.situation !== this.around.situation) this.changedAt = Date.now();
    this.around = around ?? this.around;
  }

  text() {
    return this.rows.map((row) => row.join("")).join("\n");
  }

  /** The middle of the last match of a pattern or the first of a text, on a canvas that fills a box. */
  find(wanted, { x, y, width, height }) {
    const lines = this.rows.map((row) => row.join(""));
    const row = typeof wanted === "string" ? lines.findIndex((line) => line.includes(wanted)) : lines.findLastIndex((line) => wanted.test(line));
    if (row < 0) return null;
    const [found] = typeof wanted === "string" ? [wanted] : wanted.exec(lines[row]);
    const start = typeof wanted === "string" ? lines[row].indexOf(wanted) : lines[row].search(wanted);
    return [x + (width * (start + found.length / 2)) / this.rows[0].length, y + (height * (row + 0.5)) / lines.length];
  }
}

/** A letter among Hangman's keys, which are the lowest lone letters on the screen. */
export const letterKey = (letter) => new RegExp(`(?<=^[^a-z\\n]*[ ►])${letter.toUpperCase()}(?= [^a-z\\n]*$)`, "m");
