// Mouse, touch and keyboard. `grid` has indexOf(element), size(), focus(index), move(kind, index),
// send(message) and drawn. Buttons that are not drawn report their own plain clicks.

const LONG_PRESS_MS = 400;
const MOVE_KEYS = { " ": "click", enter: "click", f: "mark", m: "mark", c: "chord" };
const COMMAND_KEYS = { h: "hint", n: "new", u: "undo" };

function listenToCells(grid, signal) {
  // On the window and capturing: that is ahead of JupyterLab's menu and shortcuts.
  function on(type, handler) {
    const filtered = (event) => {
      const index = grid.indexOf(event.target);
      if (index >= 0) handler(event, index);
    };
    window.addEventListener(type, filtered, { capture: true, signal });
  }
  listenToPointer(grid, on);
  on("keydown", (event, index) => onKey(grid, event, index));
}

function consume(event) {
  event.preventDefault();
  event.stopPropagation();
}

function listenToPointer(grid, on) {
  let press = {}; // the touch that is down, or was last

  function longPress(index) {
    if (!press.used) grid.move("mark", index);
    press.used = true;
  }

  on("pointerdown", (event, index) => {
    clearTimeout(press.timer);
    press = { touch: event.pointerType !== "mouse" && event.button === 0, x: event.x, y: event.y };
    if (press.touch) press.timer = setTimeout(() => longPress(index), LONG_PRESS_MS);
  });
  on("pointermove", (event) => {
    if (Math.hypot(event.x - press.x, event.y - press.y) > 10) clearTimeout(press.timer);
  });
  for (const end of ["pointerup", "pointercancel", "pointerout"]) {
    on(end, () => clearTimeout(press.timer));
  }
  on("mousedown", (event, index) => {
    // The middle button would otherwise scroll or paste, and the notebook would take the focus.
    consume(event);
    grid.focus(index, false);
  });
  on("click", (event, index) => {
    if (press.used) consume(event);
    else if (grid.drawn) grid.move("click", index);
    press = {};
  });
  on("dblclick", consume); // Its second click has chorded already.
  on("auxclick", (event, index) => {
    consume(event);
    if (event.button === 1) grid.move("chord", index);
  });
  on("contextmenu", (event, index) => {
    consume(event);
    // Some touch screens turn a long press into this event as well.
    if (press.touch) longPress(index);
    else grid.move("mark", index);
  });
}

function onKey(grid, event, index) {
  const key = event.key.toLowerCase();
  if (key === "tab" || event.ctrlKey || event.metaKey || event.altKey) return;
  event.stopPropagation();
  if (MOVE_KEYS[key] === "click" && !grid.drawn) return;
  if (!/^f\d/.test(key)) event.preventDefault();
  const target = stepTo(key, index, ...grid.size());
  if (target !== undefined) grid.focus(target);
  else if (key === "escape") event.target.closest(".jp-Cell")?.focus();
  else if (event.repeat) return;
  else if (key in MOVE_KEYS) grid.move(MOVE_KEYS[key], index);
  else if (key in COMMAND_KEYS) grid.send({ do: COMMAND_KEYS[key] });
}

function stepTo(key, index, rows, cols) {
  const [row, col] = [Math.floor(index / cols), index % cols];
  const place = {
    arrowup: [Math.max(row - 1, 0), col],
    arrowdown: [Math.min(row + 1, rows - 1), col],
    arrowleft: [row, Math.max(col - 1, 0)],
    arrowright: [row, Math.min(col + 1, cols - 1)],
    home: [row, 0],
    end: [row, cols - 1],
    pageup: [0, col],
    pagedown: [rows - 1, col],
  }[key];
  return place && place[0] * cols + place[1];
}
