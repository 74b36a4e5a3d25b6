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
    const index = element.msIndex;
    return this.cells[index] === element ? index : -1;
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
    cells.forEach((cell, index) => {
      cell.msIndex = index;
      cell.tabIndex = index ? -1 : 0;
    });
    Object.assign(this, { cells, shown: [], cursor: 0, shape: `${rows} ${cols}` });
    if (hadFocus) this.focus(0, false);
    return true;
  }

  build(rows, cols) {
    const row = `<div role="row">${'<div class="ms-cell" role="gridcell"></div>'.repeat(cols)}</div>`;
    this.table.innerHTML = row.repeat(rows);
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
        const percent = odds?.[row][col] ?? "";
        const look = line[col] + extra + percent;
        if (this.shown[index] === look) continue;
        if (this.shown[index]?.[0] !== line[col]) changed.push([row, col, line[col]]);
        this.shown[index] = look;
        paintCell(this.cells[index], row, col, line[col], extra, percent);
      }
    });
    // One cell has nothing to spread to, and an animation would hold up the next quick click.
    if (fresh && (changed.length > 1 || changed[0]?.[2] === "X")) this.ripple(fresh, changed);
    if (fresh) this.voice.textContent = describe(fresh, changed, view);
    this.serial = move?.[0];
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

function paintCell(cell, row, col, symbol, extra, percent) {
  let words = WORDS[symbol] ?? symbol;
  for (const word of extra.split(" ")) if (word in NOTES) words += `, ${NOTES[word]}`;
  if (percent !== "") words += `, ${percent}% chance of a mine`;
  cell.setAttribute("aria-label", `Row ${row + 1}, column ${col + 1}: ${words}`);
  cell.setAttribute("data-symbol", symbol);
  for (const [name, value] of [["data-extra", extra], ["data-odds", percent], ["data-fresh", ""]]) {
    if (value === "") cell.removeAttribute(name);
    else cell.setAttribute(name, value);
  }
}

/** The end of a game is announced by the status line. */
function describe([, kind, row, col], changed, view) {
  const here = `Row ${row + 1}, column ${col + 1}: ${WORDS[view[row][col]] ?? view[row][col]}.`;
  const opened = changed.filter(([, , symbol]) => /\d/.test(symbol)).length;
  return kind === "mark" || opened < 2 ? here : `${here} ${opened} cells opened.`;
}

