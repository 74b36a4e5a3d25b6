// Needs ticking.js.

function render({ model, el }) {
  el.classList.add("ms-display");
  el.setAttribute("role", "timer");
  el.title = "Seconds";
  return keepTime(model, el);
}

export default { render };
