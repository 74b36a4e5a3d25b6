"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Sorting stays inside one table. A cell without a value goes last, whichever the way.
function sortBy(heading) {
  const table = heading.closest("table");
  const isText = "text" in heading.dataset;
  const before = heading.getAttribute("aria-sort");
  const isRising = before ? before === "descending" : isText;
  for (const other of all("[aria-sort]", table)) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isRising ? "ascending" : "descending");
  const value = (body) => body.rows[0].cells[heading.cellIndex].dataset.value;
  const compare = (a, b) => (isText ? a.localeCompare(b, undefined, { numeric: true }) : a - b);
  const order = (a, b) => (a && b ? compare(a, b) * (isRising ? 1 : -1) : !a - !b);
  table.append(...[...table.tBodies].sort((a, b) => order(value(a), value(b))));
}

for (const button of all("thead button")) button.onclick = () => sortBy(button.closest("th"));
for (const button of all("[aria-expanded]")) {
  button.onclick = () => {
    const panel = button.closest("tbody").rows[1];
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", !panel.hidden);
  };
}

// An entry waits here, and in the browser's storage, until the server says that it is on disk.
const waiting = new Map();
const folder = `takehome/${location.pathname.split("/")[1]}/`;
const tab = Math.random().toString(36).slice(2);
const saving = document.getElementById("saving");
let isSending = false;
let isRecovering = false;
let retry;

function say(text, isBad = false) {
  if (saving.textContent !== text) saving.textContent = text;
  saving.className = isBad ? "bad" : "";
}

function keep(key, change) {
  if (change) waiting.set(key, change);
  else waiting.delete(key);
  try {
    if (change) localStorage.setItem(key, JSON.stringify(change));
    else localStorage.removeItem(key);
  } catch {
    // Without storage, the warning on closing the tab still holds.
  }
}

const keyOf = (box) => `${folder}${tab}/${box.id}`;

function entered(box, now) {
  const { alias, fingerprint } = box.closest("tbody").dataset;
  document.getElementById(`${box.id}-outdated`)?.remove();
  keep(keyOf(box), { version: 1, alias, fingerprint, ...box.dataset, now });
  summarise(box.closest("tbody"));
  sendAll();
}

function summarise(body) {
  const marks = all("input:checked", body).map((input) => +input.value).filter(Boolean);
  const mean = marks.length ? marks.reduce((a, b) => a + b) / marks.length : "";
  const cell = body.querySelector(".rubric");
  cell.dataset.value = mean;
  cell.querySelector("b").textContent = mean ? +mean.toFixed(2) : "–";
  cell.querySelector("small").hidden = !all("textarea", body).some((note) => note.value);
  if (!body.querySelector(".outdated")) cell.querySelector(".warning")?.remove();
}

async function send(key, change) {
  const reply = await fetch("save", { method: "POST", body: JSON.stringify(change) }).catch(() => {
    throw new Error("“takehome compare” has stopped. Run it again, and this tab will save.");
  });
  if (!reply.ok) throw new Error(await reply.text());
  const { field, remark } = await reply.json();
  const saved = { field, was: change.now };
  const box = all("[data-field]").find((each) => keyOf(each) === key);
  if (box) Object.assign(box.dataset, saved);
  if (box && remark) box.closest("td").querySelector("[role=alert]").textContent = remark;
  const latest = waiting.get(key);
  keep(key, latest === change ? null : { ...latest, ...saved });
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  clearTimeout(retry);
  const slow = setTimeout(() => saving.className || say("Saving…"), 300);
  let problem = "";
  while (waiting.size && !problem) {
    for (const [key, change] of [...waiting]) {
      await send(key, change).catch((error) => (problem = error.message));
    }
  }
  clearTimeout(slow);
  isSending = false;
  say(problem ? `Not saved. ${problem}` : "Saved.", Boolean(problem));
  if (problem) retry = setTimeout(sendAll, 2000);
  else if (isRecovering) location.reload();
}

function recover() {
  try {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(folder))) {
      waiting.set(key, JSON.parse(localStorage[key]));
    }
  } catch {
    // There is no storage, so nothing was left in it.
  }
  isRecovering = waiting.size > 0;
  if (isRecovering) sendAll();
}

if (saving) {
  for (const box of all("[data-field]")) box.oninput = (event) => entered(box, event.target.value);
  addEventListener("beforeunload", (event) => waiting.size && event.preventDefault());
  recover();
}
