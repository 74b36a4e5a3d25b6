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

class Grid {
  constructor(model, el) {
    Object.assign(this, { model, el, drawn: model.get("drawn"), cells: [], shown: [], cursor: 0 });
    this.table = Object.assign(document.createElement("div"), { className: "ms-rows" });
    this.voice = Object.assign(document.createElement("div"), { className: "ms-voice" });
    this.voice.setAttribute("aria-live", "polite");
    el.classList.add("ms-cells");
    el.append(this.table, this.voice);
    this.serial = model.get("board").move?.[0];
  }

  size() {
    const { view } = this.model.get("board");
    return [view.length, view[0].length];
  }

  indexOf(element) {
    return element.dataset?.symbol ? this.cells.indexOf(element) : -1;
  }

  send(message) {
    command(this.model, this.el, message);
  }

  move(kind, index) {
    const cols = this.size()[1];
    this.send({ do: "move", kind, row: Math.floor(index / cols), col: index % cols });
  }

  focus(index, focusVisible = true) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = index;
    this.cells[index].tabIndex = 0;
    this.cells[index].focus({ focusVisible });
  }

  /** Make the cells, or find the buttons, if the board has changed its shape. */
  prepare() {
    const [rows, cols] = this.size();
    if (this.shape === `${rows} ${cols}` && (this.drawn || this.cells[0].isConnected)) return true;
    const hadFocus = this.cells.includes(document.activeElement);
    const cells = this.drawn ? this.build(rows, cols) : this.findButtons();
    if (cells.length !== rows * cols) return false;
    if (!this.drawn) for (const button of cells) button.tabIndex = -1;
    cells[0].tabIndex = 0;
    const shown = Array(cells.length).fill(this.drawn ? COVERED : []);
    Object.assign(this, { cells, shown, labeled: [], cursor: 0, shape: `${rows} ${cols}` });
    if (hadFocus) this.focus(0, false);
    return true;
  }

  build(rows, cols) {
    const cell = '<div class="ms-cell" role="gridcell" data-symbol="#"></div>';
    this.table.innerHTML = `<div role="row">${cell.repeat(cols)}</div>`.repeat(rows);
    this.table.setAttribute("role", "grid");
    this.table.setAttribute("aria-label", `Minesweeper, ${rows} by ${cols}. ${KEYS}`);
    return [...this.table.querySelectorAll(".ms-cell")];
  }

  findButtons() {
    return [...(this.el.closest(".ms-board")?.querySelectorAll(".widget-gridbox > button") ?? [])];
  }

  paint() {
    if (!this.prepare()) return;
    const { view, xray, odds, move } = this.model.get("board");
    const pointedAt = highlights(this.model.get("board"));
    const fresh = move && move[0] !== this.serial ? move : null;
    const changed = [];
    let index = 0;
    view.forEach((line, row) => {
      for (let col = 0; col < line.length; col++, index++) {
        const extra = (xray?.[row][col] === "*" ? " mine" : "") + (pointedAt.get(index) ?? "");
        const [look, old] = [[line[col], extra, odds?.[row][col] ?? ""], this.shown[index]];
        if (look[0] === old[0] && look[1] === old[1] && look[2] === old[2]) continue;
        if (look[0] !== old[0]) changed.push([row, col, line[col]]);
        this.shown[index] = look;
        paintCell(this.cells[index], look, old);
      }
    });
    // One cell has nothing to spread to, and an animation would hold up the next quick click.
    if (fresh && (changed.length > 1 || changed[0]?.[2] === "X")) this.ripple(fresh, changed);
    if (fresh) this.voice.textContent = describe(fresh, changed, view);
    this.serial = move?.[0];
    // Labels draw nothing, so they need not hold up the frame.
    requestAnimationFrame(() => setTimeout(() => this.label()));
  }

  label() {
    const cols = Number(this.shape.split(" ")[1]);
    this.shown.forEach((look, index) => {
      if (this.labeled[index] === look) return;
      this.labeled[index] = look;
      const place = `Row ${Math.floor(index / cols) + 1}, column ${(index % cols) + 1}`;
      this.cells[index].setAttribute("aria-label", `${place}: ${wordsFor(look)}`);
    });
  }

  ripple([, , clickRow, clickCol], changed) {
    const cols = this.size()[1];
    for (const [row, col] of changed) {
      const distance = Math.max(Math.abs(row - clickRow), Math.abs(col - clickCol));
      if (distance <= RIPPLE) this.cells[row * cols + col].dataset.fresh = distance;
    }
  }
}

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

/** The end of a game is announced by the status line. */
function describe([, kind, row, col], changed, view) {
  const here = `Row ${row + 1}, column ${col + 1}: ${WORDS[view[row][col]] ?? view[row][col]}.`;
  const opened = changed.filter(([, , symbol]) => /\d/.test(symbol)).length;
  return kind === "mark" || opened < 2 ? here : `${here} ${opened} cells opened.`;
}

