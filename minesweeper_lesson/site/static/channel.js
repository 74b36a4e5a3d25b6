// How the tabs of one site and their Python workers talk. Each message reaches all the others.

/** The site's path. Work is stored under this name, so it must never change. */
export const SITE = `minesweeper-lesson ${new URL("..", import.meta.url).pathname}`;

export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Channel {
  #port = new BroadcastChannel(SITE);
  #waiting = new Map();

  /** `tab` is the id of the page that this is, or that started this worker. */
  constructor(tab) {
    this.tab = tab;
    this.on("answer", ({ id, value, error }) => {
      this.#waiting.get(id)?.(value, error);
      this.#waiting.delete(id);
    });
  }

  tell(kind, fields = {}) {
    this.#port.postMessage({ ...fields, kind, tab: this.tab });
  }

  on(kind, handler) {
    this.#port.addEventListener("message", ({ data }) => data.kind === kind && handler(data));
  }

  /** Ask this worker's own page. */
  ask(kind, fields = {}) {
    const id = newId();
    this.tell(kind, { ...fields, id });
    return new Promise((resolve, reject) =>
      this.#waiting.set(id, (value, error) => (error ? reject(new Error(error)) : resolve(value))),
    );
  }

  /** Handle what this page's own workers tell or ask. */
  serve(kind, handler) {
    this.on(kind, async (message) => {
      if (message.tab !== this.tab) return;
      const { id } = message;
      try {
        const value = await handler(message);
        if (id) this.tell("answer", { id, value });
      } catch (error) {
        this.tell("answer", { id, error: String(error) });
      }
    });
  }
}
