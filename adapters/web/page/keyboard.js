// Keys that answer, and where the focus goes when a reply arrives.

import { byId } from "./dom.js";

const latestReply = () => [...byId("log").querySelectorAll(".reply")].at(-1);

// A key only picks its option, and Enter presses it: the "c" may be the start of "can you explain".
export function listenForKeys(composer) {
  let picked = null;
  document.addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (target.closest("dialog, textarea") || altKey) return;
    if (ctrlKey || metaKey) return key === "v" && composer.focus();
    const begun = picked?.choice === target && target.matches(":enabled") ? picked.key : "";
    const shortcut = `button:enabled[aria-keyshortcuts~="${CSS.escape(key.toUpperCase())}"]`;
    const choice = latestReply()?.querySelector(shortcut);
    if (begun && key.length === 1) {
      picked = null;
      composer.begin(begun); // and the character lands after it
    } else if (choice) {
      event.preventDefault();
      picked = { choice, key };
      choice.focus();
    } else if (key === "Escape" || (key.length === 1 && key !== " ")) {
      composer.focus(); // and the character lands there
    }
  });
}

// A question takes the focus so that its keys work, but never from someone who is writing.
export function guideFocus(composer) {
  const reply = latestReply();
  if (!reply || !composer.isEmpty || document.querySelector("dialog[open]")) return;
  const reveal = reply.querySelector("button:enabled[data-action=show]");
  const asks = reveal || reply.querySelector(".choices button:enabled");
  if (asks || document.activeElement !== byId("draft")) (reveal ?? reply).focus({ preventScroll: true });
}
