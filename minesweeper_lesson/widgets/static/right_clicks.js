function render({ model, el }) {
  function onContextMenu(event) {
    const grid = el.closest(".ms-board")?.querySelector(".widget-gridbox");
    if (!grid?.contains(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    const index = [...grid.children].indexOf(event.target.closest("button"));
    if (index >= 0) model.send({ index });
  }

  // On the window, because `el` is not in the page yet. Capturing gets ahead of JupyterLab's menu.
  window.addEventListener("contextmenu", onContextMenu, true);
  return () => window.removeEventListener("contextmenu", onContextMenu, true);
}

export default { render };
