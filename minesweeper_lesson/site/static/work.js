// The learner's work as a whole: setting it up, updating, downloading and restoring it.

import { dialog, download, element } from "./bar.js";
import { SITE, newId } from "./channel.js";

const LARGEST_ZIP = 100e6; // bytes, as in archive.py

export class Work {
  /** What is being done, or "". */
  doing = "";
  #jobs = new Map();

  constructor({ channel, store, documents, home }) {
    Object.assign(this, { channel, store, documents, home });
    channel.serve("done", ({ job, answer }) => this.#jobs.get(job)(answer));
  }

  /** Resolves to news for the learner. `say` tells why it takes longer than usual. */
  async prepare(edition, say) {
    const files = await (await fetch(new URL("first_visit.json", import.meta.url))).json();
    const names = (await this.store.read("")).content.map((each) => each.name);
    const isWhole = Object.keys(files).every((path) => names.includes(path.split("/")[0]));
    let news = [];
    if (!names.length) {
      for (const [path, text] of Object.entries(files)) await this.store.add(path, text);
    } else if (!isWhole || localStorage.getItem(`${SITE} edition`) !== edition) {
      say("Updating your lessons. Your own cells are kept.");
      const answer = await this.#errand("update");
      if (answer.refusal) return ["The update failed, and your work is kept.", answer.refusal];
      if (this.store.isRefusing) return answer.news;
      news = answer.news;
    }
    localStorage.setItem(`${SITE} edition`, edition);
    return news;
  }

  async download() {
    if (this.doing) return;
    const { zip, refusal } = await this.#while("Packing your work…", "pack");
    if (refusal) return dialog("No zip was made", [refusal, "Reload the page, and try again."]);
    download(`minesweeper-workspace-${new Date().toLocaleDateString("sv")}.zip`, zip);
  }

  /** `open` shows a notebook. */
  chooseZip(open) {
    if (this.doing) return;
    const input = element("input", { type: "file", accept: ".zip,application/zip" });
    input.onchange = () => input.files[0] && this.#restore(input.files[0], open);
    input.click();
  }

  async #restore(file, open) {
    const question = [
      `The work in \`${file.name}\` will take the place of the work in this browser.`,
      "What is here now is first packed into a zip in the folder `backups`.",
    ];
    if ((await dialog("Restore your work?", question, ["Cancel", "Restore"])) !== "Restore") return;
    const { refusal, news, notebook } =
      file.size > LARGEST_ZIP
        ? { refusal: `The zip is larger than ${LARGEST_ZIP / 1e6} MB.` }
        : await this.#while("Restoring…", "restore", new Uint8Array(await file.arrayBuffer()));
    if (refusal) return dialog("The zip was not restored", [refusal, "Nothing was changed."]);
    await open(notebook);
    if (this.store.isRefusing) {
      return dialog("The zip was not restored in full", ["The browser refuses to store more."]);
    }
    dialog("Your work is restored", news);
  }

  async #while(doing, ...errand) {
    this.doing = doing;
    try {
      return await this.#errand(...errand);
    } finally {
      this.doing = "";
    }
  }

  async #errand(name, ...args) {
    await this.documents.save();
    const [job, url] = [newId(), new URL("errand.js", import.meta.url)];
    const worker = new Worker(url, { type: "module" });
    const answer = await new Promise((resolve) => {
      this.#jobs.set(job, resolve);
      worker.onerror = () => resolve({ refusal: "A file of the site could not be loaded." });
      worker.postMessage({ tab: this.channel.tab, home: this.home, job, name, args });
    });
    worker.terminate();
    this.#jobs.delete(job);
    return this.store.inTurn(() => answer);
  }
}

export async function explainStorage() {
  const isLasting = await navigator.storage?.persisted?.();
  dialog("Where your work is", [
    "Your notebooks, answers and best times are saved in this browser, on this computer, as you " +
      "work. Nothing is sent to a server. Another browser, or another address for the course, " +
      "starts empty.",
    "Your work is deleted if you clear this site's data, or close a private window. " +
      (isLasting
        ? "The browser has agreed not to delete it by itself."
        : "The browser has not agreed to keep it for good: it may delete it when the disk is " +
          "nearly full, and Safari may after seven days without a visit."),
    "So press `Download my work` at the end of each lesson. `Restore` brings that zip into any " +
      "browser. Unpacked, it is a folder that `minesweeper-lesson start FOLDER` opens.",
  ]);
}
