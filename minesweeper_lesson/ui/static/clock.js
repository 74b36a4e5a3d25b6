function render({ model, el }) {
  el.classList.add("ms-display");
  el.setAttribute("role", "timer");
  el.title = "Seconds";
  let readAt = performance.now();

  function tick() {
    const { seconds, running } = model.get("reading");
    const total = seconds + (running ? (performance.now() - readAt) / 1000 : 0);
    const text = String(Math.min(999, Math.floor(total))).padStart(3, "0");
    if (el.textContent !== text) el.textContent = text;
  }

  model.on("change:reading", () => {
    readAt = performance.now();
    tick();
  });
  model.send({});
  tick();
  const timer = setInterval(tick, 100);
  return () => clearInterval(timer);
}

export default { render };
