// The strip above JupyterLab, and its dialogs. All text is set as text, never as HTML.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export class Bar {
  /** `actions` maps each button's text to what it does. */
  constructor(actions) {
    const button = ([text, onclick]) => element("button", { onclick }, text);
    this.status = element("span", { role: "status" });
    const bar = element("aside", { id: "ms-bar", ariaLabel: "Your work" });
    bar.append(this.status, ...Object.entries(actions).map(button));
    document.body.prepend(bar);
    const href = new URL("bar.css", import.meta.url);
    const onload = () => dispatchEvent(new Event("resize"));
    document.head.append(element("link", { rel: "stylesheet", href, onload }));
  }

  say(text, tone = "") {
    if (this.status.textContent !== text) this.status.textContent = this.status.title = text;
    this.status.className = tone;
  }
}

/** Resolves to the text of the button that was pressed, or to "" for Escape. */
export function dialog(title, paragraphs, buttons = ["OK"]) {
  const code = (part, at) => (at % 2 ? element("code", {}, part) : part);
  const box = element(
    "dialog",
    { className: "ms-dialog", ariaLabel: title },
    element("h2", {}, title),
    element("div", {}, ...paragraphs.map((text) => element("p", {}, ...text.split("`").map(code)))),
    element("form", { method: "dialog" }, ...buttons.map((t) => element("button", { value: t }, t))),
  );
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => {
    box.onclose = () => resolve(box.returnValue, box.remove());
  });
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
