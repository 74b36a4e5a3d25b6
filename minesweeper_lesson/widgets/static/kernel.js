// Talking to the kernel, and noticing when it does not answer.

const KERNEL_GONE =
  "The kernel behind this board has stopped or restarted. Run the cell again for a new board.";
const PATIENCE_MS = 2500;

/** `send` sends a command. `trouble` says what is wrong with the kernel, or "". */
function connect(model, el, signal) {
  let dueSince = null;
  model.on("change:patch", () => (dueSince = null)); // Every command gets a patch.
  const known = watchKernel(model, signal);
  return {
    send(message) {
      dueSince ??= performance.now();
      model.send(message);
    },
    trouble() {
      const state = el.classList.contains("jupyter-widgets-disconnected") ? "gone" : known();
      if (state === "gone") return KERNEL_GONE;
      if (state === "lost") return "The connection to the kernel is lost. Is Jupyter still running?";
      if (dueSince === null || performance.now() - dueSince < PATIENCE_MS) return "";
      if (state === "connected") return "Waiting for the kernel, which is busy. Your moves are queued.";
      return "The kernel has not answered. It may be busy, or it may have stopped.";
    },
  };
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
