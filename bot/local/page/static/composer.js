// The message box: its suggestions, its keys and its attached file.

import { byId, element } from "./dom.js";

const box = byId("box");
const list = byId("typeahead");
const fileInput = byId("file");
const attached = byId("attached");
let handlers;
let rows = [];
let active = -1;
let open = false;
let asking = false;

/** `suggest(line)` gives rows. `send(text, file)` gives `{draft, error}`: what was not run, and why. */
export function startComposer(given) {
  handlers = given;
  box.addEventListener("input", changed);
  box.addEventListener("keydown", onKey);
  box.addEventListener("blur", close);
  // The box keeps the focus, and a phone its keyboard, while a suggestion is tapped.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  byId("composer").addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  byId("attach").addEventListener("click", () => fileInput.click());
  fileInput.addEventListener("change", () => {
    showFile();
    box.focus();
  });
  attached.addEventListener("click", () => {
    dropFile();
    box.focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.closest("input, textarea, dialog")) box.focus();
  });
  if (matchMedia("(pointer: fine)").matches) box.focus();
}

export function setText(text) {
  box.value = text;
  box.focus();
  changed();
}

function changed() {
  open = true;
  highlight(-1);
  fit();
  suggest();
}

function fit() {
  box.style.height = "auto";
  if (box.value) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

// One request at a time; an answer to text that has since changed is asked for again.
async function suggest() {
  if (asking) return;
  asking = true;
  list.ariaBusy = "true";
  let text, found;
  do {
    text = box.value;
    found = text.trim() && !text.includes("\n") ? await handlers.suggest(text) : [];
  } while (text !== box.value);
  asking = false;
  list.ariaBusy = null;
  show(open ? found : []);
}

function show(found) {
  rows = found;
  list.replaceChildren(
    ...rows.map((row, at) =>
      element(
        "li",
        { id: `row-${at}`, role: "option", onclick: () => setText(row.line) },
        row.label,
        row.detail && element("small", {}, row.detail),
      ),
    ),
  );
  list.hidden = rows.length === 0;
  list.scrollTop = 0;
  box.ariaExpanded = String(!list.hidden);
  highlight(-1);
}

function close() {
  open = false;
  show([]);
}

function highlight(at) {
  active = at;
  [...list.children].forEach((row, each) => (row.ariaSelected = String(each === at)));
  box.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
  list.children[at]?.scrollIntoView({ block: "nearest" });
}

function onKey(event) {
  if (event.isComposing || event.shiftKey) return;
  if (event.key === "Enter") {
    // Enter takes a row only after the arrow keys have chosen one.
    if (active >= 0) setText(rows[active].line);
    else send();
  } else if (rows.length === 0) return;
  else if (event.key === "ArrowDown") highlight((active + 1) % rows.length);
  else if (event.key === "ArrowUp") highlight((active < 1 ? rows.length : active) - 1);
  else if (event.key === "Escape") close();
  else if (event.key === "Tab") {
    // Rows for older text would undo what has been typed since.
    if (!asking) setText(rows[Math.max(active, 0)].line);
  } else return;
  event.preventDefault();
}

async function send() {
  const text = box.value;
  if (!text.trim()) return;
  box.value = "";
  close();
  fit();
  const { draft, error } = await handlers.send(text, fileInput.files[0]);
  if (!error) dropFile();
  if (!draft) return;
  box.value = [draft, box.value].filter(Boolean).join("\n");
  if (error) fit();
  else setText(box.value);
}

function showFile() {
  const [file] = fileInput.files;
  attached.hidden = !file;
  attached.textContent = file ? `${file.name} ×` : "";
  attached.ariaLabel = file ? `Remove ${file.name}` : null;
}

function dropFile() {
  fileInput.value = "";
  showFile();
}
