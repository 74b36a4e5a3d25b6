// Everything around the cells. All state is Python's: this only shows it.

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function setOptions(select, names, toValue = (name) => name) {
  select.replaceChildren(...names.map((name, index) => new Option(name, toValue(name, index))));
}

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function setValue(field, value) {
  if (field.tagName === "BUTTON") field.setAttribute("aria-pressed", value);
  else field[field.type === "checkbox" ? "checked" : "value"] = value;
}

function counterText(left) {
  return left < 0 ? `-${String(-left).padStart(2, "0")}` : String(left).padStart(3, "0");
}

function finders(el) {
  const one = (selector) => el.querySelector(selector);
  const each = (selector, action) => el.querySelectorAll(selector).forEach(action);
  const setting = (name) => [name, (value) => setValue(one(`[data-set=${name}]`), value)];
  return { one, each, setting };
}

/** For each thing that Python sends, how to show it. */
function barDisplayers(el, drawn) {
  const { one, each, setting } = finders(el);
  const showPreset = (_, { preset }) => (one(".ms-size").value = preset);
  return {
    ...Object.fromEntries(["flag_mode", "odds"].map(setting)),
    mines_left(left) {
      setText(one(".ms-counter"), counterText(left));
      one(".ms-counter").setAttribute("aria-label", `${left} mines left`);
    },
    presets: (names) => setOptions(one(".ms-size"), [...names, "custom"]),
    replacements: showPreset,
    // Not `disabled`, which would drop the focus.
    can_undo: (can) => one("[data-do=undo]").setAttribute("aria-disabled", !can),
    can(names) {
      const can = [...names, drawn && "drawn"];
      each("[data-needs]", (item) => (item.hidden = !can.includes(item.dataset.needs)));
    },
    drawer(name, shown) {
      each("[data-drawer]", (tab) => tab.setAttribute("aria-expanded", tab.dataset.drawer === name));
      if (name !== "options") showPreset(name, shown); // "custom" was not started.
    },
  };
}

/** Returns a function that writes what has changed: that is quicker, and half-typed text stays. */
function showControls(el, drawn) {
  const bar = barDisplayers(el, drawn);
  let panels = null;
  function write(displayers, shown, before) {
    for (const key in displayers) {
      if (JSON.stringify(shown[key]) !== JSON.stringify(before[key])) displayers[key](shown[key], shown);
    }
  }
  return (shown, before) => {
    if (panels) write(panels, shown, before);
    else if (shown.drawer) {
      el.querySelector(".ms-below").insertAdjacentHTML("beforeend", PANELS);
      write((panels = panelDisplayers(el)), shown, {});
      bar.can(shown.can);
    }
    write(bar, shown, before);
  };
}
