// Every form works without this script. It takes a file that is dropped on the page, and shows the progress of a
// form[data-reads] while the server reads the file.

/** @type {Record<string, string>} */
const STEPS = { sending: "Sending the file", reading: "Reading its rows", saving: "Saving it", indexing: "Learning its values" };
const LOST = "The connection to Rowsay was lost. Check the network, and try again.";

/** @type {HTMLInputElement | null} */
const chooser = document.querySelector("form[data-reads] input[type=file]");
/** @type {XMLHttpRequest | null} */
let sending = null;

/** @param {HTMLFormElement} form @param {{step: string, done: number, total: number} | null} progress */
function showProgress(form, progress) {
  /** @type {HTMLElement | null} */
  const box = form.querySelector(".reading-progress");
  const [label, bar] = [box?.querySelector("p"), box?.querySelector("progress")];
  if (!box || !label || !bar) return;
  box.hidden = !progress;
  for (const button of form.querySelectorAll("button")) button.disabled = !!progress && button.type === "submit";
  if (!progress) return;
  const words = `${STEPS[progress.step]}…`;
  if (label.textContent !== words) label.textContent = words;
  if (progress.total) bar.value = progress.done / progress.total;
  else bar.removeAttribute("value");
}

/** @param {HTMLFormElement} form @param {{detail?: string, code?: string}} problem */
function showProblem(form, problem) {
  const note = document.createElement("p");
  note.className = "problem";
  note.setAttribute("role", "alert");
  note.textContent = problem.detail ?? LOST;
  form.querySelector(".reading-progress")?.before(note);
  const encoding = form.querySelector("details");
  if (encoding && problem.code === "wrong_encoding") {
    encoding.open = true;
    encoding.querySelector("select")?.focus();
  }
}

/** @param {string} stream @returns {[string, any]} The name and data of its last whole event. */
function lastEvent(stream) {
  const [, name, data] = [...stream.matchAll(/^event: (\w+)\ndata: (.*)\n\n/gm)].at(-1) ?? ["", "", "{}"];
  return [name, JSON.parse(data)];
}

/** @param {XMLHttpRequest} request @returns {{detail?: string, code?: string}} Why it was refused at once. */
function refusalOf(request) {
  if (request.getResponseHeader("Content-Type")?.includes("json")) return JSON.parse(request.responseText);
  if (request.status === 413) return { detail: "The file is larger than the web server takes." };
  return request.status >= 300 ? { detail: `The web server replied with status ${request.status}. Try again.` } : {};
}

/**
 * Only XMLHttpRequest tells how much of a body has been sent.
 * @param {HTMLFormElement} form @param {FormData | URLSearchParams} body
 */
function send(form, body) {
  const request = (sending = new XMLHttpRequest());
  request.open("POST", form.action);
  request.setRequestHeader("Accept", "text/event-stream");
  if (body instanceof FormData) {
    request.upload.onprogress = ({ loaded, total }) => showProgress(form, { step: "sending", done: loaded, total });
  }
  request.onprogress = () => {
    const [name, data] = lastEvent(request.responseText);
    if (name === "progress") showProgress(form, data);
  };
  request.onloadend = () => {
    const [name, data] = lastEvent(request.responseText);
    showProgress(form, null);
    if (name === "done") location.assign(data.url);
    else if (sending === request) showProblem(form, name === "error" ? data : refusalOf(request));
    sending = null;
  };
  showProgress(form, { step: body instanceof FormData ? "sending" : "reading", done: 0, total: 0 });
  request.send(body);
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
function submit(form, button) {
  form.querySelector(".problem")?.remove();
  const fields = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) fields.set(button.name, button.value);
  const file = fields.get("file");
  const most = Number(chooser?.dataset.mostMb);
  if (!(file instanceof File)) send(form, new URLSearchParams([...fields].map(([name, value]) => [name, String(value)])));
  else if (file.size > most * 2 ** 20) showProblem(form, { detail: `The file is larger than the limit of ${most} MB.` });
  else send(form, fields);
}

/**
 * A file that would take another's place waits for the button.
 * @param {HTMLInputElement} input
 */
function takeChosen(input) {
  const [form, file, label] = [input.form, input.files?.[0], input.parentElement?.querySelector("span")];
  if (!form || !file || !label) return;
  label.textContent = file.name;
  if (!("confirms" in form.dataset)) form.requestSubmit();
}

/** @param {DragEvent} event */
function bringsFiles(event) {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

/** @param {HTMLInputElement} input */
function takeDrops(input) {
  document.body.classList.add("can-drop");
  if (!matchMedia("(pointer: coarse)").matches) {
    document.querySelectorAll(".drop-hint").forEach(hint => hint.removeAttribute("hidden"));
  }
  input.addEventListener("change", () => takeChosen(input));
  addEventListener("dragover", event => {
    if (!bringsFiles(event)) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", !sending);
  });
  addEventListener("dragleave", event => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", event => {
    const [form, files] = [input.form, event.dataTransfer?.files];
    if (!bringsFiles(event) || !form || !files) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    if (sending) return;
    if (form.popover && !form.matches(":popover-open")) form.showPopover();
    form.querySelector(".problem")?.remove();
    if (files.length !== 1) return showProblem(form, { detail: "Drop one file at a time. To join tables, make them sheets of one workbook." });
    input.files = files;
    takeChosen(input);
  });
  // A stray click beside the dialog does not end an upload, but Cancel does.
  input.form?.addEventListener("toggle", () => sending && input.form?.togglePopover(true));
  input.form?.querySelector("[popovertargetaction=hide]")?.addEventListener("click", () => {
    const request = sending;
    sending = null;
    request?.abort();
  });
}

if (chooser) takeDrops(chooser);
for (const form of document.querySelectorAll("form[data-reads]")) {
  if (!(form instanceof HTMLFormElement)) continue;
  form.addEventListener("submit", event => {
    event.preventDefault();
    if (!sending) submit(form, event.submitter);
  });
}
