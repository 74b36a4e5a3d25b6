// Talking to the kernel, and noticing when it does not answer.

const PATIENCE_MS = 2500;
const TROUBLES = {
  gone: "The kernel behind this board has stopped or restarted. Run the cell again for a new board.",
  lost: "The connection to the kernel is lost. Is Jupyter still running?",
  cut: "This board is cut off from its kernel. If that has stopped or restarted, run the cell again.",
  busy: "Waiting for the kernel, which is busy. Your moves are queued.",
  silent: "The kernel has not answered. It may be busy, or it may have stopped.",
};
const DISCONNECTED = ".jupyter-widgets-disconnected"; // ipywidgets sets it

/** `send` sends a command. `trouble` gives a key of TROUBLES, or "". */
function connect(model, el, signal) {
  let [dueSince, hasAnswered] = [null, false];
  // Every command gets a patch. One that comes in spite of the mark shows that the mark is stale.
  model.on("change:patch", () => ([dueSince, hasAnswered] = [null, Boolean(el.closest(DISCONNECTED))]));
  const known = watchKernel(model, signal);
  function trouble() {
    const state = el.matches(DISCONNECTED) ? "gone" : known();
    if (state === "gone" || state === "lost") return state;
    if (state === "unknown" && !hasAnswered && el.closest(DISCONNECTED)) return "cut";
    if (dueSince === null || performance.now() - dueSince < PATIENCE_MS) return "";
    return state === "connected" ? "busy" : "silent";
  }
  function send(message) {
    dueSince ??= performance.now();
    if (trouble() !== "gone") model.send(message);
  }
  return { send, trouble };
}

/**
 * Returns a function that gives "connected", "lost" or "gone". It gives "unknown" in a front end
 * that does not show its kernel: anywidget does not promise `widget_manager.kernel`.
 */
function watchKernel(model, signal) {
  const current = () => model.widget_manager?.kernel;
  const first = current();
  if (!first?.statusChanged?.connect || !first.connectionStatus) return () => "unknown";
  let gone = false;
  // A restart can be over between two looks, so it has to be listened for.
  const onStatus = (_, status) => (gone ||= /dead|restarting/.test(status));
  first.statusChanged.connect(onStatus);
  signal.addEventListener("abort", () => first.statusChanged.disconnect(onStatus));
  return () => {
    gone ||= current()?.id !== first.id;
    if (gone) return "gone";
    return current().connectionStatus === "connected" ? "connected" : "lost";
  };
}
