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

const SETTINGS = ["flag_mode", "xray", "odds", "sound", "look", "question_marks", "win_needs_flags"];

/** For each thing that Python sends, how to show it. */
function displayers(el, drawn) {
  const one = (selector) => el.querySelector(selector);
  const each = (selector, action) => el.querySelectorAll(selector).forEach(action);
  const setting = (name) => [name, (value) => setValue(one(`[data-set=${name}]`), value)];
  const showSize = (size) => each("[data-form=custom] input", (field) => (field.value = size[field.name]));
  // A no-guess board always opens an area, whatever the rule says.
  function showFirstClick(_, { no_guess, first_click }) {
    one("[data-set=no_guess]").checked = one("[data-set=first_click]").disabled = no_guess;
    one("[data-set=first_click]").value = no_guess ? "opening" : first_click;
  }
  return {
    ...Object.fromEntries(SETTINGS.map(setting)),
    no_guess: showFirstClick,
    first_click: showFirstClick,
    name: (name) => one("[data-set=name]").matches(":focus") || (one("[data-set=name]").value = name),
    names_win: (does) => setText(one(".ms-naming"), does ? "The name also goes on your last win." : ""),
    other_rules: (text) => setText(one(".ms-other-rules"), text),
    mines_left(left) {
      setText(one(".ms-counter"), counterText(left));
      one(".ms-counter").setAttribute("aria-label", `${left} mines left`);
    },
    presets: (names) => setOptions(one(".ms-size"), [...names, "custom"]),
    preset: (name) => (one(".ms-size").value = name),
    // Not `disabled`, which would drop the focus.
    can_undo: (can) => one("[data-do=undo]").setAttribute("aria-disabled", !can),
    can(names) {
      const can = [...names, drawn && "drawn"];
      each("[data-needs]", (item) => (item.hidden = !can.includes(item.dataset.needs)));
    },
    drawer(name, shown) {
      each("[data-panel]", (panel) => (panel.hidden = panel.dataset.panel !== name));
      each("[data-drawer]", (tab) => tab.setAttribute("aria-expanded", tab.dataset.drawer === name));
      if (name !== "options") one(".ms-size").value = shown.preset; // "custom" was not started.
      showSize(shown.size);
    },
    replacements(_, shown) {
      one(".ms-size").value = shown.preset;
      showSize(shown.size);
    },
    saves(names = []) {
      setOptions(one("[data-form=resume] select"), names);
      each("[data-form=resume] button", (button) => button.setAttribute("aria-disabled", !names.length));
    },
    earlier(games) {
      setOptions(one("[data-form=back] select"), games, (_, index) => index);
      one("[data-form=back]").hidden = !games.length;
    },
    code: (code = "") => (one(".ms-code").value = code),
    replay: (replay) => replay && showReplay(one, replay),
    times: (times) => showTimes(one, times ?? { best: [], aside: [] }),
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
  const isCustom = preset?.startsWith("custom");
  setText(one("caption"), isCustom ? "Only the presets are ranked." : preset ? caption : "");
  one("thead").hidden = !times.length;
  one("tbody").replaceChildren();
  times.forEach(([name, seconds, bbbv, day], index) => {
    const row = one("tbody").insertRow();
    for (const text of [index + 1, name, seconds.toFixed(1), bbbv, day]) row.insertCell().textContent = text;
  });
  setText(one(".ms-aside"), aside.length ? `A damaged list was set aside as ${aside.at(-1)}` : "");
}

/** Returns a function that writes what has changed: that is quicker, and half-typed text stays. */
function showControls(el, drawn) {
  const displayer = Object.entries(displayers(el, drawn));
  return (shown, before) => {
    for (const [key, display] of displayer) {
      if (JSON.stringify(shown[key]) !== JSON.stringify(before[key])) display(shown[key], shown);
    }
  };
}
