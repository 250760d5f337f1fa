// Menus and forms. A menu is no <select>, where an arrow key would already make the choice.

import { encodeFile } from "./api.js";
import { button, element, withCode } from "./dom.js";
import { drawText } from "./text.js";

function openDialog(title, ...children) {
  const dialog = element("dialog", { ariaLabel: title }, element("h2", {}, title), ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const describe = (entry) => [entry.label, entry.description && element("small", {}, entry.description)];

/** The values of the chosen entries, or null if the menu is closed without a choice. */
export function chooseEntries(title, entries, most = 1) {
  return new Promise((resolve) => {
    const finish = (values) => {
      dialog.close();
      resolve(values);
    };
    const choices =
      most > 1
        ? checkboxes(entries)
        : entries.map((entry) => button(describe(entry), () => finish([entry.value])));
    const list = element("div", { className: "entries", onkeydown: moveFocus }, choices);
    const actions = element(
      "div",
      { className: "actions" },
      button("Cancel", () => finish(null)),
      most > 1 && button("Done", () => finish(checked(list)), { className: "primary" }),
    );
    const dialog = openDialog(title, list, actions);
    dialog.addEventListener("close", () => resolve(null));
    dialog.addEventListener("click", (event) => event.target === dialog && finish(null));
  });
}

function moveFocus(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll("button, input")];
  stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
}

const checkboxes = (entries) =>
  entries.map((entry) =>
    element(
      "label",
      { className: "check" },
      element("input", { type: "checkbox", value: entry.value, checked: entry.default }),
      element("span", {}, describe(entry)),
    ),
  );

const checked = (node) => [...node.querySelectorAll(":checked")].map((input) => input.value);

/** Show a form until it is cancelled, or `submit({values, files})` gives no error. */
export function showForm(form, submit) {
  const inputs = form.fields.map(drawInput);
  const error = element("p", { className: "error", role: "alert" });
  const send = element("button", { type: "submit", className: "primary" }, "Submit");
  const onsubmit = async (event) => {
    event.preventDefault();
    if (send.ariaDisabled) return;
    send.ariaDisabled = "true";
    const problem = await readForm(form.fields, inputs).then(submit, (fault) => fault.message);
    send.ariaDisabled = null;
    if (problem) error.replaceChildren(...withCode(problem));
    else dialog.close();
  };
  const dialog = openDialog(
    form.title,
    element(
      "form",
      { onsubmit },
      element(
        "div",
        { className: "fields" },
        form.text?.length > 0 && element("div", { className: "text" }, drawText(form.text)),
        form.fields.map((field, at) => drawField(field, inputs[at])),
      ),
      error,
      element("div", { className: "actions" }, button("Cancel", () => dialog.close()), send),
    ),
  );
}

function drawField(field, input) {
  const group = field.kind === "menu" && field.most > 1;
  return element(
    group ? "fieldset" : "label",
    { className: "field" },
    element(group ? "legend" : "span", {}, field.label, !field.required && element("i", {}, " optional")),
    field.description && element("small", {}, field.description),
    input,
  );
}

function drawInput({ kind, required, placeholder = "", value = "", long, entries, most }) {
  if (kind === "file") return element("input", { type: "file", required, multiple: most > 1 });
  if (kind === "text") return element(long ? "textarea" : "input", { required, placeholder, value });
  if (most > 1) return element("div", {}, checkboxes(entries));
  const options = entries.map((entry) => new Option(entry.label, entry.value, entry.default, entry.default));
  return element("select", { required }, new Option(placeholder || "Choose…", ""), options);
}

async function readForm(fields, inputs) {
  const values = {};
  const files = {};
  for (const [at, { id, kind, most }] of fields.entries()) {
    const input = inputs[at];
    if (kind === "file") files[id] = await Promise.all([...input.files].map(encodeFile));
    else if (kind === "menu" && most > 1) values[id] = checked(input);
    else values[id] = input.value ? [input.value] : [];
  }
  return { values, files };
}
