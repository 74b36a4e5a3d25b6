// Everything around the cells. All state is Python's: this only shows it.

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function setOptions(select, names) {
  if ([...select.options].map((option) => option.value).join() === names.join()) return;
  select.replaceChildren(...names.map((name) => new Option(name, name)));
}

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function setValue(field, value) {
  if (field.tagName === "BUTTON") field.setAttribute("aria-pressed", value);
  else field[field.type === "checkbox" ? "checked" : "value"] = value;
}

function show(el, shown, before, drawn) {
  const one = (selector) => el.querySelector(selector);
  const all = (selector) => el.querySelectorAll(selector);
  // Only what has changed is written, so that half-typed text stays.
  const isNew = (key) => JSON.stringify(shown[key]) !== JSON.stringify(before[key]);
  const left = shown.mines_left;
  setText(one(".ms-counter"), (left < 0 ? "-" : "") + String(Math.abs(left)).padStart(left < 0 ? 2 : 3, "0"));
  one(".ms-counter").setAttribute("aria-label", `${left} mines left`);
  setText(one(".ms-status"), shown.status);
  one(".ms-status").dataset.state = shown.state;
  setText(one(".ms-notice"), shown.notice);
  if (isNew("trouble")) one(".ms-trouble").innerHTML = shown.trouble; // Python has escaped it.
  setOptions(one(".ms-size"), [...shown.presets, "custom"]);
  one(".ms-size").value = shown.preset;
  one("[data-do=undo]").disabled = !shown.moved;

  const can = [...shown.can, drawn && "drawn"];
  all("[data-needs]").forEach((item) => (item.hidden = !can.includes(item.dataset.needs)));
  all("[data-set]").forEach((item) => isNew(item.dataset.set) && setValue(item, shown[item.dataset.set]));
  all("[data-panel]").forEach((panel) => (panel.hidden = panel.dataset.panel !== shown.drawer));
  all("[data-drawer]").forEach((b) => b.setAttribute("aria-expanded", b.dataset.drawer === shown.drawer));
  if (isNew("form")) {
    all("[data-form=custom] [name]").forEach((field) => setValue(field, shown.form[field.name]));
  }
  setOptions(one("[data-form=resume] select"), shown.saves ?? []);
  one(".ms-code").value = shown.code ?? "";
  if (shown.replay) showReplay(one, shown.replay, !before.replay || before.replay[1] !== shown.replay[1]);
  if (shown.drawer === "times") showTimes(one, shown);
}

function showReplay(one, [step, total], isOpening) {
  const slider = one("[type=range]");
  slider.max = total;
  // While it is dragged, answers lag behind it.
  if (isOpening || slider !== document.activeElement) slider.value = step;
  setText(one(".ms-step"), `Move ${step} of ${total}`);
}

function showTimes(one, { preset, times = [], aside = [] }) {
  const caption = times.length ? `Best times: ${preset}` : `No ranked wins on ${preset} yet.`;
  setText(one("caption"), preset === "custom" ? "Only the presets are ranked." : caption);
  one("thead").hidden = !times.length;
  one("tbody").replaceChildren();
  times.forEach(([name, seconds, bbbv, day], index) => {
    const row = one("tbody").insertRow();
    for (const text of [index + 1, name, seconds.toFixed(1), bbbv, day]) row.insertCell().textContent = text;
  });
  setText(one(".ms-aside"), aside.length ? `A damaged list was set aside as ${aside.at(-1)}` : "");
}

function listenToControls(model, el) {
  const send = (message) => command(model, el, message);
  const slider = el.querySelector("[type=range]");

  el.addEventListener("click", ({ target }) => {
    if (target.tagName !== "BUTTON") return;
    const { do: name, set, drawer, step } = target.dataset;
    if (name) send({ do: name });
    if (set) {
      // Shown at once, so that a second quick click turns it back.
      const value = target.getAttribute("aria-pressed") !== "true";
      setValue(target, value);
      send({ do: "set", name: set, value });
    }
    if (drawer) send({ do: "drawer", name: model.get("shown").drawer === drawer ? "" : drawer });
    if (step) {
      slider.stepUp(Number(step));
      send({ do: "step", step: slider.valueAsNumber });
    }
  });
  el.addEventListener("change", ({ target }) => {
    if (target.dataset.set) send({ do: "set", name: target.dataset.set, value: valueOf(target) });
    if (!target.matches(".ms-size")) return;
    const isCustom = target.value === "custom";
    send(isCustom ? { do: "drawer", name: "options" } : { do: "preset", name: target.value });
  });
  slider.addEventListener("input", () => send({ do: "step", step: slider.valueAsNumber }));
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = [...event.target.querySelectorAll("[name]")];
    const values = Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
    send({ ...values, do: event.target.dataset.form });
  });
  el.querySelector(".ms-code").addEventListener("focus", ({ target }) => target.select());

  // Keys that are pressed in a control are not notebook shortcuts.
  for (const control of el.querySelectorAll("button, input, select")) {
    control.dataset.lmSuppressShortcuts = "true";
  }
  el.addEventListener("keydown", (event) => event.stopPropagation());
}

/** Fill `el`. `view` is the widget's own element. Returns a function that stops the timers. */
function showControls(model, el, view) {
  el.classList.add("ms-controls");
  el.innerHTML = MARKUP;
  let before = {};
  const update = () => {
    show(el, model.get("shown"), before, model.get("drawn"));
    before = model.get("shown");
  };
  update();
  model.on("change:shown", update);
  listenToControls(model, el);

  const [trouble, notice] = [watchKernel(model, view), el.querySelector(".ms-kernel")];
  const watch = setInterval(() => {
    setText(notice, trouble());
    el.toggleAttribute("data-gone", notice.textContent === KERNEL_GONE);
  }, 250);
  const stopClock = keepTime(model, el.querySelector("[role=timer]"), () => el.hasAttribute("data-gone"));
  return () => {
    clearInterval(watch);
    stopClock();
  };
}
