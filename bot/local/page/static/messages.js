// Draws the list of messages, and redraws only those that changed.

import { chooseEntries } from "./dialogs.js";
import { button, byId, element } from "./dom.js";
import { drawLink, drawText } from "./text.js";

const list = byId("messages");
const drawnFrom = new WeakMap();

/** `use(message, control, values)` is called for a press or a choice. */
export function showMessages(view, use) {
  const old = new Map([...list.children].map((node) => [node.dataset.id, node]));
  const wanted = new Set(view.messages.map((message) => message.id));
  for (const [id, node] of old) if (!wanted.has(id)) node.remove();
  let previous = null;
  for (const message of view.messages) {
    const source = JSON.stringify([view.person, view.channel, message]);
    let node = old.get(message.id);
    if (!node || drawnFrom.get(node) !== source) {
      const fresh = drawMessage(message, view, use);
      drawnFrom.set(fresh, source);
      if (node) replace(node, fresh);
      else if (previous) previous.after(fresh);
      else list.prepend(fresh);
      node = fresh;
    }
    previous = node;
  }
}

function replace(node, fresh) {
  // The keyboard keeps its place on a message that changes under it.
  const at = [...node.querySelectorAll("button")].indexOf(document.activeElement);
  node.replaceWith(fresh);
  const buttons = fresh.querySelectorAll("button");
  buttons[Math.min(at, buttons.length - 1)]?.focus({ preventScroll: true });
}

function drawMessage(message, view, use) {
  const notes = [message.cause, message.pinned && "pinned", message.time].filter(Boolean);
  const only = message.direct ? `Direct message to ${view.person}` : `Only ${view.person} can see this`;
  const reader = (message.private || message.direct) && element("span", { className: "reader" }, ` ${only} ·`);
  const rows = message.rows.map((row) =>
    element("div", { className: "row" }, row.map((control) => drawControl(control, message, use))),
  );
  const node = element(
    "article",
    {},
    element("p", { className: "byline" }, element("b", {}, "Cubit"), reader, ` ${notes.join(" · ")}`),
    block("text", message.text),
    message.embeds.map(drawEmbed),
    message.files.map((file) => drawFile(file, message, view)),
    rows.length > 0 && element("div", { className: "controls" }, rows),
  );
  node.dataset.id = message.id;
  node.classList.toggle("private", message.private || message.direct);
  node.classList.toggle("pings", message.pings);
  return node;
}

const block = (className, parts) =>
  parts.length > 0 && element("div", { className }, drawText(parts));

function drawEmbed(embed) {
  return element(
    "div",
    { className: "embed" },
    embed.author && element("small", {}, embed.author),
    block("text heading", embed.title),
    block("text", embed.text),
    embed.fields.flatMap((field) => [block("text heading", field.name), block("text", field.text)]),
    embed.footer && element("small", {}, embed.footer),
  );
}

function drawFile(file, message, { person, channel }) {
  const href = `file?${new URLSearchParams({ person, channel, message: message.id, file: file.id })}`;
  if (!file.size) {
    return element("a", { className: "download", href, download: file.name }, `Download ${file.name}`);
  }
  const [width, height] = file.size;
  const picture = element("img", { src: href, alt: file.alt, width, height });
  const link = element("a", { className: "picture", href, target: "_blank" }, picture);
  link.style.setProperty("--shape", width / height);
  link.style.setProperty("--width", `${width}px`);
  return link;
}

function drawControl(control, message, use) {
  const { label, disabled } = control;
  if (control.url) return drawLink(control.url, [label]);
  if (!control.entries) {
    const node = button(label, () => use(message.id, control.id, []), { disabled, className: control.style });
    node.style.setProperty("--letters", label.length);
    return node;
  }
  const open = async () => {
    const values = await chooseEntries(label, control.entries, control.most);
    if (values) use(message.id, control.id, values);
  };
  const chosen = control.entries.filter((entry) => entry.default).map((entry) => entry.label);
  return button(chosen.join(", ") || label, open, { disabled, className: "menu", ariaHasPopup: "dialog" });
}
