// Offers completions under the chat box as a question is typed. Without this script the box is a plain field.

/** @typedef {{question: string, label: string, kind: string, detail: string | null}} Completion */

const PAUSE_MS = 120;
const MAX_CHARS = 500;

const input = /** @type {HTMLInputElement} */ (document.getElementById("question"));
const form = /** @type {HTMLFormElement} */ (input.form);
const list = /** @type {HTMLElement} */ (document.getElementById("completions"));
const status = /** @type {HTMLElement} */ (document.getElementById("completion-count"));

/** @type {Completion[]} */
let offered = [];
/** The one that the arrow keys have reached, or -1: Enter then asks the question as it was typed. */
let active = -1;
let timer = 0;
let fetching = new AbortController();

/** @param {number} index */
function activate(index) {
  active = index;
  [...list.children].forEach((option, each) => option.setAttribute("aria-selected", String(each === index)));
  if (index < 0) return input.removeAttribute("aria-activedescendant");
  input.setAttribute("aria-activedescendant", list.children[index].id);
  list.children[index].scrollIntoView({ block: "nearest" });
}

/** @param {Completion} completion @param {number} index */
function optionFor(completion, index) {
  const option = document.createElement("li");
  option.id = `completion-${index}`;
  option.setAttribute("role", "option");
  const [label, detail] = [document.createElement("bdi"), document.createElement("span")];
  label.textContent = completion.label;
  const place = completion.kind === "value" ? completion.detail : `in ${completion.detail}`;
  detail.textContent = completion.detail ? place : completion.kind.replace("dimension", "grouping");
  option.append(label, " ", detail);
  option.addEventListener("click", () => accept(index));
  return option;
}

/** @param {Completion[]} completions */
function show(completions) {
  offered = completions;
  list.replaceChildren(...completions.map(optionFor));
  list.hidden = completions.length === 0;
  input.setAttribute("aria-expanded", String(!list.hidden));
  status.textContent = list.hidden ? "" : `${offered.length} completion${offered.length > 1 ? "s" : ""}`;
  activate(-1);
}

function cancel() {
  clearTimeout(timer);
  fetching.abort();
}

function close() {
  cancel();
  show([]);
}

/** @param {number} index */
function accept(index) {
  input.value = `${offered[index].question} `;
  input.scrollLeft = input.scrollWidth;
  close();
}

async function load() {
  cancel();
  const text = input.value;
  if (!text.trim() || text.length > MAX_CHARS || input.selectionStart !== text.length) return show([]);
  const { signal } = fetching = new AbortController();
  const body = new URLSearchParams({ text, source: String(new FormData(form).get("source") ?? "") });
  // Completions are only a help, so a failure just shows none.
  const reply = await fetch(new URL("../api/v1/complete", import.meta.url), { method: "POST", body, signal })
    .then(response => response.json()).catch(() => ({}));
  if (!signal.aborted) show(reply.completions ?? []);
}

input.addEventListener("input", () => {
  cancel();
  activate(-1);
  timer = setTimeout(load, PAUSE_MS);
});

input.addEventListener("keydown", event => {
  if (event.isComposing) return;
  const stops = offered.length + 1; // the field itself is one
  if (list.hidden && event.key === "ArrowDown") load();
  else if (list.hidden) return;
  else if (event.key === "ArrowDown") activate((active + 2) % stops - 1);
  else if (event.key === "ArrowUp") activate((active + stops) % stops - 1);
  else if (active >= 0 && (event.key === "Enter" || event.key === "Tab")) accept(active);
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
  event.stopPropagation();
});

input.addEventListener("blur", close);
form.addEventListener("submit", () => {
  input.value = input.value.trimEnd(); // of the space that follows a completion
  close();
});
list.addEventListener("mousedown", event => event.preventDefault()); // the field keeps the focus

input.setAttribute("role", "combobox");
input.setAttribute("aria-autocomplete", "list");
input.setAttribute("aria-controls", list.id);
show([]);
