// The panels under the menu. They are built when the first one is opened.

const SETTINGS = ["xray", "sound", "look", "question_marks", "win_needs_flags"];
const NAMES_THIS_WIN = "It goes on the win on the board, and on the next wins.";
const NAMES_LATER_WINS = "It goes on the next wins.";

/** For each thing that Python sends, how to show it. */
function panelDisplayers(el) {
  const { one, each, setting } = finders(el);
  const showSize = (_, { size }) =>
    each("[data-form=custom] input", (field) => (field.value = size[field.name]));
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
    names_win: (does) => setText(one(".ms-naming"), does ? NAMES_THIS_WIN : NAMES_LATER_WINS),
    other_rules: (text) => setText(one(".ms-other-rules"), text),
    drawer(name, shown) {
      each("[data-panel]", (panel) => (panel.hidden = panel.dataset.panel !== name));
      showSize(name, shown);
    },
    replacements: showSize,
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
    const texts = [index + 1, name || "(no name)", seconds.toFixed(1), bbbv, day];
    for (const text of texts) row.insertCell().textContent = text;
  });
  // No win is chosen at first, so that nobody takes first place by accident.
  const places = times.map((_, index) => `Place ${index + 1}`);
  setOptions(one("[data-form=rename] select"), ["Choose", ...places], (_, index) => index);
  one("[data-form=rename]").hidden = !times.length;
  setText(one(".ms-aside"), aside.length ? `A damaged list was set aside as ${aside.at(-1)}` : "");
}
