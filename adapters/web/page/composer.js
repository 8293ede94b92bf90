// The box in which a message is written, with its attachments.

import { Completions } from "./completions.js";
import { byId, element, icon } from "./dom.js";

const FENCE = /```/g;
const LOOKS_LIKE_CODE = /```|^( {2}|\t)/m;

export class Composer {
  #form = byId("composer");
  #draft = byId("draft");
  #files = [];
  #send;
  completions = new Completions(this.#draft, (text) => this.#write(text));

  // `send` resolves to whether the message went.
  constructor(send) {
    this.#send = send;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    this.#draft.addEventListener("keydown", (event) => this.#onKey(event));
    this.#draft.addEventListener("input", () => this.#changed());
    this.#draft.addEventListener("paste", (event) => {
      // Word puts a picture of the selection beside its text, and the text is what was meant.
      const { files, types } = event.clipboardData;
      if (files.length === 0 || types.includes("text/plain")) return;
      event.preventDefault();
      this.attach([...files]);
    });
    this.#write(sessionStorage.getItem("draft") ?? "");
  }

  get isEmpty() {
    return this.#draft.value.trim() === "" && this.#files.length === 0;
  }

  focus() {
    this.#draft.focus();
  }

  begin(text) {
    this.#write(this.#draft.value + text);
    this.focus();
  }

  attach(files) {
    this.#setFiles([...this.#files, ...files]);
    this.focus();
  }

  // Files go at once, unless a message is being written for them to go with.
  offer(files) {
    const alone = this.isEmpty;
    this.attach(files);
    if (alone) this.#submit();
  }

  #onKey(event) {
    if (event.isComposing || this.completions.takes(event) || event.key !== "Enter" || event.shiftKey) return;
    const fencesBefore = this.#draft.value.slice(0, this.#draft.selectionStart).match(FENCE) ?? [];
    if (fencesBefore.length % 2 === 1 && !event.ctrlKey && !event.metaKey) return; // still inside the code
    event.preventDefault();
    this.#submit();
  }

  async #submit() {
    if (this.isEmpty) return;
    const message = { text: this.#draft.value, files: this.#files };
    this.#write("");
    this.#setFiles([]);
    if (await this.#send(message)) return;
    this.#write(message.text + this.#draft.value);
    this.attach(message.files);
  }

  #write(text) {
    this.#draft.value = text;
    this.#changed();
  }

  #changed() {
    const { value, style, classList } = this.#draft;
    this.#draft.spellcheck = !classList.toggle("mono", LOOKS_LIKE_CODE.test(value));
    style.height = "auto";
    if (value) style.height = `${this.#draft.scrollHeight}px`;
    this.completions.update();
    try {
      sessionStorage.setItem("draft", value);
    } catch {
      sessionStorage.removeItem("draft"); // too long to keep; an older draft must not come back in its place
    }
  }

  #setFiles(files) {
    this.#files = files;
    const chip = (file) => {
      const onclick = () => {
        this.#setFiles(this.#files.filter((other) => other !== file));
        this.focus();
      };
      const remove = { type: "button", class: "quiet round", "aria-label": `Remove ${file.name}`, onclick };
      const name = element("span", {}, file.name);
      return element("li", { class: "file" }, icon("page"), name, element("button", remove, icon("cross")));
    };
    byId("attachments").replaceChildren(...files.map(chip));
  }
}
