/** Keep `target` showing the model's time. Returns a function that stops it. */
function keepTime(model, target, isFrozen = () => false) {
  let readAt = performance.now();

  function tick() {
    if (isFrozen()) return;
    const { seconds, running } = model.get("reading");
    const total = seconds + (running ? (performance.now() - readAt) / 1000 : 0);
    const text = String(Math.floor(total)).padStart(3, "0");
    if (target.textContent !== text) target.textContent = text;
  }

  model.on("change:reading", () => {
    readAt = performance.now();
    tick();
  });
  if (model.get("reading").running) model.send({ do: "time" });
  tick();
  const timer = setInterval(tick, 100);
  return () => clearInterval(timer);
}
