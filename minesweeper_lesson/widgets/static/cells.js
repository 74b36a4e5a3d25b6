// The cells: drawn here, or else labelled here if they are Buttons.

const WORDS = {
  "#": "covered",
  F: "flag",
  "?": "question mark",
  0: "empty",
  X: "exploded mine",
  "*": "mine",
  "!": "wrong flag",
};
const NOTES = { mine: "mine under it", spot: "ringed", clue: "used by the hint" };
const KEYS = "Arrow keys move, Space opens, F marks, H hints, N starts a new game, Escape leaves.";
const ATTRIBUTES = ["data-symbol", "data-extra", "data-odds"]; // A "look" has their values.
const COVERED = ["#", "", ""];
const RIPPLE = 3; // cells from the click; animating a whole large opening would delay it
const LARGE = 1000; // cells; the rows of a larger board are drawn only when they are in sight

class Grid {
  constructor(model, el, send) {
    Object.assign(this, { model, el, send, drawn: model.get("drawn"), cells: [], cursor: 0 });
    this.table = Object.assign(document.createElement("div"), { className: "ms-rows" });
    this.voice = Object.assign(document.createElement("div"), { className: "ms-voice" });
    this.voice.setAttribute("aria-live", "polite");
    el.classList.add("ms-cells");
    el.append(this.table, this.voice);
    this.moveSerial = boardOf(model).move?.[0];
  }

  /** The GridBox, once it is in the page. */
  box() {
    return this.el.closest(".ms-board")?.querySelector(":scope > .widget-gridbox");
  }

  indexOf(element) {
    return element.dataset?.symbol ? this.cells.indexOf(element) : -1;
  }

  place(index) {
    return [Math.floor(index / this.cols), index % this.cols];
  }

  move(kind, index) {
    const [row, col] = this.place(index);
    this.send({ do: "move", kind, row, col });
  }

  /** Make this cell the grid's one tab stop. */
  setCursor(index) {
    if (index !== this.cursor) this.cells[this.cursor].tabIndex = -1;
    this.cursor = index;
    this.cells[index].tabIndex = 0;
  }

  /** A Button becomes a tab stop again whenever its label changes. */
  keepOneTabStop() {
    if (!this.drawn) this.cells.forEach((cell, index) => (cell.tabIndex = index === this.cursor ? 0 : -1));
  }

  focus(index, byKey = true) {
    if (!this.cells.length) return;
    this.setCursor(index);
    this.cells[index].focus({ focusVisible: byKey, preventScroll: !byKey });
    this.leftFocusOn = document.activeElement;
  }

  /** Also if it should have it, but its Buttons were being replaced. */
  hasFocus() {
    const active = document.activeElement;
    if (active === document.body) return this.leftFocusOn?.offsetParent === null; // gone or hidden
    return active === this.leftFocusOn || this.cells.includes(active);
  }

  isReady({ view }) {
    const fits = this.rows === view.length && this.cols === view[0].length;
    return fits && (this.drawn || this.cells[0].isConnected);
  }

  /** Make the cells, or find the buttons. Returns whether they are all there. */
  prepare({ view }) {
    const [rows, cols] = [view.length, view[0].length];
    const hadFocus = this.hasFocus();
    const cells = this.drawn ? this.build(rows, cols) : [...(this.box()?.children ?? [])];
    if (cells.length !== rows * cols) return false;
    const shown = Array(cells.length).fill(this.drawn ? COVERED : []);
    const unlabeled = [...cells.keys()];
    Object.assign(this, { cells, shown, rows, cols, unlabeled, cursor: 0, pointedAt: new Map() });
    if (hadFocus) this.focus(0, false);
    else this.setCursor(0);
    return true;
  }

  build(rows, cols) {
    const cell = '<div class="ms-cell" role="gridcell" data-symbol="#"></div>';
    this.table.innerHTML = `<div role="row">${cell.repeat(cols)}</div>`.repeat(rows);
    this.table.setAttribute("role", "grid");
    this.table.setAttribute("aria-label", `Minesweeper, ${rows} by ${cols}. ${KEYS}`);
    this.table.toggleAttribute("data-large", rows * cols > LARGE);
    return [...this.table.querySelectorAll(".ms-cell")];
  }

  /** Paint what the latest patch touched, or if that is not enough, look at every cell. */
  paint() {
    const board = boardOf(this.model);
    const wasReady = this.isReady(board);
    if (!wasReady && !this.prepare(board)) return;
    const isBlank = !wasReady && this.drawn && !board.xray && !/[^#]/.test(board.view.join(""));
    const touched = isBlank ? [] : wasReady && touchedSince(this.serial, this.model);
    const wasPointedAt = this.pointedAt;
    this.pointedAt = highlights(board);
    const indexes = touched && [...touched, ...wasPointedAt.keys(), ...this.pointedAt.keys()];
    const changed = [...(indexes || this.cells.keys())].filter((index) => this.update(index, board));
    if (board.move && board.move[0] !== this.moveSerial) this.announce(board, changed);
    [this.serial, this.moveSerial] = [board.serial, board.move?.[0]];
    // Labels draw nothing, so many of them can wait until the frame is on the screen.
    if (this.unlabeled.length < 20) this.label();
    else setTimeout(() => this.label(), 100);
  }

  /** Returns whether the cell's symbol has changed. */
  update(index, { view, xray, odds }) {
    const [row, col] = this.place(index);
    const extra = (xray?.[row][col] === "*" ? " mine" : "") + (this.pointedAt.get(index) ?? "");
    const [look, old] = [[view[row][col], extra, odds?.[row][col] ?? ""], this.shown[index]];
    if (look[0] === old[0] && look[1] === old[1] && look[2] === old[2]) return false;
    this.shown[index] = look;
    this.unlabeled.push(index);
    paintCell(this.cells[index], look, old);
    return look[0] !== old[0];
  }

  label() {
    for (const index of this.unlabeled.splice(0)) {
      const words = `${spoken(this.place(index))}: ${wordsFor(this.shown[index])}`;
      this.cells[index].setAttribute("aria-label", words);
    }
  }

  /** The end of a game is announced by the status line. */
  announce({ move: [, kind, row, col], view }, changed) {
    const symbols = changed.map((index) => this.shown[index][0]);
    const opened = kind === "mark" ? 0 : symbols.filter((symbol) => /\d/.test(symbol)).length;
    const here = `${spoken([row, col])}: ${WORDS[view[row][col]] ?? view[row][col]}.`;
    this.voice.textContent = opened < 2 ? here : `${here} ${opened} cells opened.`;
    // One cell has nothing to spread to, and an animation would hold up the next quick click.
    if (changed.length > 1 || symbols[0] === "X") this.ripple(row, col, changed);
  }

  ripple(clickRow, clickCol, changed) {
    for (const index of changed) {
      const [row, col] = this.place(index);
      const distance = Math.max(Math.abs(row - clickRow), Math.abs(col - clickCol));
      if (distance <= RIPPLE) this.cells[index].dataset.fresh = distance;
    }
  }

  /** Put the cursor on the ringed cell, and scroll the GridBox, but not the page, to show it. */
  goToSpot([row, col]) {
    const index = row * this.cols + col;
    if (!this.cells[index]) return null;
    if (this.cells.includes(document.activeElement)) this.focus(index, false);
    else this.setCursor(index);
    const [box, cell] = [this.box(), this.cells[index]];
    const [outer, inner] = [box, cell].map((element) => element.getBoundingClientRect());
    // To the middle, unless two cells on each side are in sight already.
    const centered = (at, length) => (at < 60 || at > length - 90 ? at + 15 - length / 2 : 0);
    const [x, y] = [inner.x - outer.x, inner.y - outer.y];
    box.scrollBy(centered(x, box.clientWidth), centered(y, box.clientHeight));
    return cell;
  }
}

const spoken = ([row, col]) => `Row ${row + 1}, column ${col + 1}`;

/** By index, the words for data-extra. */
function highlights({ view, spot, hint }) {
  const found = new Map();
  const add = (word) => ([row, col]) => found.set(row * view[0].length + col, ` ${word}`);
  hint?.involved.forEach(add("involved"));
  hint?.clues.forEach(add("clue"));
  if (spot) add(hint ? `spot is-${hint.kind}` : "spot")(spot);
  return found;
}

function paintCell(cell, look, old) {
  ATTRIBUTES.forEach((name, part) => {
    if (look[part] === old[part]) return;
    if (look[part] === "") cell.removeAttribute(name);
    else cell.setAttribute(name, look[part]);
  });
  if (old[0] !== "#") cell.removeAttribute("data-fresh");
}

function wordsFor([symbol, extra, percent]) {
  let words = WORDS[symbol] ?? symbol;
  for (const word of extra.split(" ")) if (word in NOTES) words += `, ${NOTES[word]}`;
  return percent === "" ? words : `${words}, ${percent}% chance of a mine`;
}
