// The widget itself. browser.py puts the other scripts in front of this one.

// Once for the model, so that two views of a board make one sound.
function initialize({ model }) {
  let serial = model.get("board").move?.[0];
  model.on("change:board", () => {
    const { move, sound, state } = model.get("board");
    if (!move || move[0] === serial) return;
    serial = move[0];
    if (sound) playSound(state in SOUNDS ? state : move[1]);
  });
}

function render({ model, el }) {
  const grid = new Grid(model, el);
  const ended = new AbortController();
  listenToCells(grid, ended.signal);
  model.on("change:board", () => grid.paint());
  grid.paint();
  // Buttons are other widgets, which appear in their own time.
  const timer = grid.drawn ? null : setInterval(() => grid.paint(), 100);

  // The controls go beside the GridBox, so that they stay put when a wide board scrolls.
  const controls = document.createElement("div");
  showControls(model, controls, el, ended.signal);
  (function mount() {
    const board = el.closest(".ms-board");
    if (board) board.prepend(controls);
    else if (!ended.signal.aborted) requestAnimationFrame(mount);
  })();

  return () => {
    ended.abort();
    clearInterval(timer);
    controls.remove();
  };
}

export default { initialize, render };
