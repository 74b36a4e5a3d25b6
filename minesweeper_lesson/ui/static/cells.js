function render({ model, el }) {
  let cells = [];

  function paint() {
    const symbols = model.get("view").join("");
    if (cells.length !== symbols.length) {
      cells = Array.from(symbols, () => document.createElement("div"));
      cells.forEach((cell) => (cell.className = "ms-cell"));
      el.replaceChildren(...cells);
    }
    cells.forEach((cell, index) => {
      if (cell.dataset.symbol !== symbols[index]) cell.dataset.symbol = symbols[index];
    });
  }

  function report(event, right) {
    const index = cells.indexOf(event.target);
    if (index >= 0) model.send({ index, right });
  }

  el.addEventListener("click", (event) => report(event, false));
  el.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
    report(event, true);
  });
  model.on("change:view", paint);
  paint();
}

export default { render };
