// The conversation on the screen: its entries in order, the work in hand, and where the reader's eye is.

import { drawBlocks } from "./blocks.js";
import { byId, element } from "./dom.js";
import { drawReply, drawSaid, settle } from "./messages.js";

const NEAR_END_PX = 80;
const HEADROOM_PX = 16;

export class Conversation {
  lastId = 0;
  learner = ""; // whose it is, so that the server can tell us if they have been erased
  #log = byId("log");
  #scroller = byId("scroller");
  #following = true; // false while the reader has scrolled away to read
  #onPress;

  constructor(onPress) {
    this.#onPress = onPress;
    // Only the reader's own scrolling counts, so these are gestures and not the scroll event.
    for (const gesture of ["wheel", "touchmove", "pointerdown", "keydown"]) {
      this.#scroller.addEventListener(gesture, () => (this.#following = false), { passive: true });
    }
    this.#scroller.addEventListener("scroll", () => (this.#following ||= this.#isAtEnd()));
    // Pictures load and the composer grows after an entry is drawn.
    const sizes = new ResizeObserver(() => this.#keepUp());
    for (const node of [this.#log, byId("working"), this.#scroller]) sizes.observe(node);
  }

  add(entry) {
    if (byId(`entry-${entry.id}`)) return;
    this.lastId = entry.id;
    this.learner = entry.learner ?? (entry.type === "cleared" ? "" : this.learner);
    this.#following ||= entry.type === "said" || this.#isAtEnd();
    if (entry.type === "cleared") this.#empty();
    else this.#log.append(entry.type === "said" ? drawSaid(entry) : drawReply(entry, this.#onPress));
    const pressed = entry.settles && byId(`entry-${entry.settles.entry}`);
    if (pressed) settle(pressed, entry.settles.button, entry.tone);
    this.inviteIfEmpty();
  }

  showWork(lines) {
    const dots = () => element("span", { class: "dots", role: "img", "aria-label": "Working" }, [0, 1, 2].map(() => element("i")));
    byId("working").replaceChildren(...lines.map((line) => element("div", {}, dots(), drawBlocks(line))));
  }

  inviteIfEmpty() {
    byId("invitation").hidden = this.#log.childElementCount > 0;
  }

  // Screen readers hear what comes from now on, and not the whole history.
  goLive() {
    this.#log.setAttribute("aria-live", "polite");
  }

  #empty() {
    for (const link of this.#log.querySelectorAll("a[download]")) URL.revokeObjectURL(link.href);
    this.#log.replaceChildren();
  }

  #isAtEnd() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    return scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
  }

  // Scrolls to the end, but never past the start of the latest answer: a long one is read from its top.
  #keepUp() {
    if (!this.#following) return;
    const answer = [...this.#log.querySelectorAll(".said + .reply, .reply[data-unprompted]")].at(-1);
    const isLatest = answer && !this.#log.querySelector(`#${answer.id} ~ .said`);
    this.#scroller.scrollTop = isLatest ? answer.offsetTop - HEADROOM_PX : this.#scroller.scrollHeight;
  }
}
