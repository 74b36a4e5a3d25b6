// Everything around the cells. All state is Python's: this only shows it.

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function setOptions(select, names) {
  select.replaceChildren(...names.map((name) => new Option(name, name)));
}

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function setValue(field, value) {
  if (field.tagName === "BUTTON") field.setAttribute("aria-pressed", value);
  else field[field.type === "checkbox" ? "checked" : "value"] = value;
}

function counterText(left) {
  return left < 0 ? `-${String(-left).padStart(2, "0")}` : String(left).padStart(3, "0");
}

/** For each thing that Python sends, how to show it. */
function displayers(el, drawn) {
  const one = (selector) => el.querySelector(selector);
  const each = (selector, action) => el.querySelectorAll(selector).forEach(action);
  const setting = (name) => [name, (value) => setValue(one(`[data-set=${name}]`), value)];
  return {
    ...Object.fromEntries(["flag_mode", "xray", "odds", "sound", "look", "name"].map(setting)),
    mines_left(left) {
      setText(one(".ms-counter"), counterText(left));
      one(".ms-counter").setAttribute("aria-label", `${left} mines left`);
    },
    status: (text) => setText(one(".ms-status"), text),
    state: (state) => (one(".ms-status").dataset.state = state),
    notice: (text) => setText(one(".ms-notice"), text),
    trouble: (html) => (one(".ms-trouble").innerHTML = html), // Python has escaped it.
    presets: (names) => setOptions(one(".ms-size"), [...names, "custom"]),
    preset: (name) => (one(".ms-size").value = name),
    moved: (moved) => (one("[data-do=undo]").disabled = !moved),
    can(names) {
      const can = [...names, drawn && "drawn"];
      each("[data-needs]", (item) => (item.hidden = !can.includes(item.dataset.needs)));
    },
    drawer(name, shown) {
      each("[data-panel]", (panel) => (panel.hidden = panel.dataset.panel !== name));
      each("[data-drawer]", (tab) => tab.setAttribute("aria-expanded", tab.dataset.drawer === name));
      if (name !== "options") one(".ms-size").value = shown.preset; // "custom" was not started.
    },
    form: (form) => each("[data-form=custom] [name]", (field) => setValue(field, form[field.name])),
    saves: (names = []) => setOptions(one("[data-form=resume] select"), names),
    code: (code = "") => (one(".ms-code").value = code),
    replay: (replay) => replay && showReplay(one, replay),
    times: (times) => times && showTimes(one, times),
  };
}

function showReplay(one, [step, total]) {
  const slider = one("[type=range]");
  slider.max = total;
  // While it is dragged, answers lag behind it.
  if (slider !== document.activeElement) slider.value = step;
  setText(one(".ms-step"), `Move ${step} of ${total}`);
}

function showTimes(one, { preset, best: times, aside }) {
  const caption = times.length ? `Best times: ${preset}` : `No ranked wins on ${preset} yet.`;
  setText(one("caption"), preset.startsWith("custom") ? "Only the presets are ranked." : caption);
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

/** Fill `el`. `view` is the widget's own element. `signal` stops the timers. */
function showControls(model, el, view, signal) {
  el.classList.add("ms-controls");
  el.innerHTML = MARKUP;
  const displayer = Object.entries(displayers(el, model.get("drawn")));
  let before = {};
  // Only what has changed is written: it is quicker, and half-typed text stays.
  function update() {
    const shown = model.get("shown");
    for (const [key, display] of displayer) {
      if (JSON.stringify(shown[key]) !== JSON.stringify(before[key])) display(shown[key], shown);
    }
    before = shown;
  }
  update();
  model.on("change:shown", update);
  listenToControls(model, el);

  const [trouble, notice] = [watchKernel(model, view, signal), el.querySelector(".ms-kernel")];
  const watch = setInterval(() => {
    setText(notice, trouble());
    el.toggleAttribute("data-gone", notice.textContent === KERNEL_GONE);
  }, 250);
  const stopClock = keepTime(model, el.querySelector("[role=timer]"), () => el.hasAttribute("data-gone"));
  signal.addEventListener("abort", () => {
    clearInterval(watch);
    stopClock();
  });
}
