// What the controls send, and where the focus goes afterwards.

/** Returns a function that carries out a command that has no arguments. */
function listenToControls(model, el, grid) {
  const [send, one] = [grid.send, (selector) => el.querySelector(selector)];

  function act(name) {
    // A size that has been typed in the options is what "new game" means.
    const { size, drawer } = model.get("shown");
    const typed = drawer === "options" ? valuesOf(one("[data-form=custom]")) : {};
    const isTyped = Object.keys(typed).some((key) => typed[key] !== String(size[key]));
    send(name === "new" && isTyped ? { ...typed, do: "custom" } : { do: name });
  }

  el.addEventListener("click", (event) => {
    if (event.target.tagName === "BUTTON") onButton(event, model, grid, act, one("[type=range]"));
  });
  el.addEventListener("change", ({ target }) => {
    if (target.dataset.set) send({ do: "set", name: target.dataset.set, value: valueOf(target) });
    if (!target.matches(".ms-size")) return;
    const isCustom = target.value === "custom";
    send(isCustom ? { do: "drawer", name: "options" } : { do: "preset", name: target.value });
  });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ ...valuesOf(event.target), do: event.submitter?.value || event.target.dataset.form });
  });
  el.addEventListener("input", ({ target }) => {
    if (target.type === "range") send({ do: "step", step: target.valueAsNumber });
  });
  el.addEventListener("focusin", ({ target }) => target.matches(".ms-code") && target.select());
  return act;
}

function valuesOf(form) {
  return Object.fromEntries([...form.querySelectorAll("[name]")].map((field) => [field.name, field.value]));
}

function onButton(event, model, grid, act, slider) {
  const button = event.target;
  const { do: name, set, drawer, step } = button.dataset;
  const isClick = event.detail > 0; // and not a key
  // A click hands the keys back to the grid. A key stays, since Enter again would open a cell.
  if (isClick && !drawer && !button.closest("[data-panel]")) grid.focus(grid.cursor, false);
  else button.focus(); // Safari does not.
  const isRepeat = event.detail > 1 && !(name === "undo" || set || step);
  if (isRepeat || button.getAttribute("aria-disabled") === "true") return event.preventDefault();
  if (name) act(name);
  if (set) {
    // Shown at once, so that a second quick click turns it back.
    const value = button.getAttribute("aria-pressed") !== "true";
    setValue(button, value);
    grid.send({ do: "set", name: set, value });
  }
  if (drawer) grid.send({ do: "drawer", name: model.get("shown").drawer === drawer ? "" : drawer });
  if (step) {
    slider.stepUp(Number(step));
    grid.send({ do: "step", step: slider.valueAsNumber });
  }
}

/** Another game has come. Arrow keys on the size list, and Enter on Undo, may go on. */
function focusNewGame(el, grid, byKey) {
  const control = document.activeElement;
  if (!el.contains(control) || (byKey && control.matches(".ms-size, [data-do=undo]"))) return;
  grid.focus(grid.cursor, byKey);
}
