// Talking to the kernel, and noticing when it does not answer.

/** Send a command. The board's element remembers since when an answer has been due. */
function command(model, el, message) {
  const board = el.closest(".ms-board");
  board.msDueSince ??= performance.now();
  const status = ({ content }) => {
    if (content.execution_state === "idle") board.msDueSince = null;
  };
  model.send(message, { iopub: { status } });
}

const KERNEL_GONE =
  "The kernel behind this board has stopped or restarted. Run the cell again for a new board.";

/** Returns a function that says what is wrong with the kernel, or "". */
function watchKernel(model, el, signal) {
  const current = () => model.widget_manager?.kernel;
  const first = current();
  let gone = false;
  // A restart can be over between two looks, so it has to be listened for.
  const onStatus = (_, status) => (gone ||= /dead|restarting/.test(status));
  first?.statusChanged.connect(onStatus);
  signal.addEventListener("abort", () => first?.statusChanged.disconnect(onStatus));
  return () => {
    const kernel = current();
    gone ||= Boolean(first) && kernel?.id !== first.id;
    if (gone) return KERNEL_GONE;
    if (kernel && kernel.connectionStatus !== "connected") {
      return "The connection to the kernel is lost. Is Jupyter still running?";
    }
    if (el.classList.contains("jupyter-widgets-disconnected")) return KERNEL_GONE;
    const dueSince = el.closest(".ms-board")?.msDueSince;
    const isLate = dueSince && performance.now() - dueSince > 2500;
    return isLate ? "Waiting for the kernel, which is busy. Your moves are queued." : "";
  };
}
