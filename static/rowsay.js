// Every page works without this script. It streams a question's progress, and turns the links and forms of a
// [data-part] into changes in place. The server renders all the markup.

/** @type {AbortController | null} The question being answered. */
let asking = null;

/**
 * @template {Element} [Found=HTMLElement]
 * @param {ParentNode} parent
 * @param {string} selector What the templates promise to be there.
 * @returns {Found}
 */
function one(parent, selector) {
  const found = parent.querySelector(selector);
  if (!found) throw new Error("The page is out of date. Reload it.");
  return /** @type {Found} */ (found);
}

/**
 * Tells a screen reader.
 * @param {string | null | undefined} text
 */
function announce(text) {
  one(document, "#news").textContent = text ?? "";
}

/** @param {Element} place @param {unknown} failure */
function showFailure(place, failure) {
  place.querySelector(".problem")?.remove();
  const note = document.createElement("p");
  note.className = "problem";
  note.setAttribute("role", "alert");
  note.textContent = failure instanceof Error ? failure.message : String(failure);
  place.insertBefore(note, place.querySelector(":scope > .actions:last-child"));
  note.scrollIntoView({ block: "nearest" });
}

// Requests

/** @returns {never} */
function unreachable() {
  throw new Error("The connection to Rowsay was lost. Check the network, and try again.");
}

/**
 * Throws the problem's own words unless it succeeds.
 * @param {string} url
 * @param {RequestInit} options
 */
async function request(url, options) {
  const reply = await fetch(url, options).catch(unreachable);
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The web server replied with status ${reply.status}. Try again in a moment.`);
}

/**
 * A page, with only the turn that the URL names.
 * @param {string} url
 * @param {RequestInit} options
 */
async function fetchPage(url, options = {}) {
  const reply = await request(url, { ...options, headers: { "X-Rowsay-Part": "1" } });
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

/**
 * @param {Response} reply
 * @returns {AsyncGenerator<[string, {text: string, detail: string}]>} Each event's name and data.
 */
async function* eventsOf(reply) {
  const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader() ?? unreachable();
  let unread = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const blocks = (unread + value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      if (name) yield [name, JSON.parse(data)];
    }
  }
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
function fieldsOf(form, button) {
  const fields = new URLSearchParams();
  new FormData(form).forEach((value, name) => fields.set(name, String(value)));
  if (button instanceof HTMLButtonElement && button.name) fields.set(button.name, button.value);
  return fields;
}

// Asking

/** @param {AbortController | null} controller */
function setAsking(controller) {
  asking = controller;
  const [shown, hidden] = (controller ? ["#stop", "#send"] : ["#send", "#stop"]).map(id => one(document, id));
  const hadFocus = document.activeElement === hidden;
  shown.hidden = false;
  hidden.hidden = true;
  if (hadFocus) one(document, "#question").focus({ preventScroll: true });
}

/** @param {string} question */
function addPending(question) {
  document.querySelectorAll(".pending, .next").forEach(stale => stale.remove());
  /** @type {HTMLTemplateElement} */
  const template = one(document, "#pending");
  const pending = one(document.importNode(template.content, true), ".pending");
  one(pending, ".question").textContent = question;
  one(document, "#chat").classList.remove("fresh");
  one(document, "#thread").append(pending);
  pending.scrollIntoView();
  return pending;
}

/** @param {HTMLElement} pending @param {Response} reply @returns {Promise<string>} The answer's URL. */
async function followProgress(pending, reply) {
  let url;
  for await (const [name, data] of eventsOf(reply)) {
    if (name === "stage") {
      one(pending, ".steps").appendChild(document.createElement("li")).textContent = data.text;
      announce(data.text);
    } else if (name === "rows") {
      one(pending, ".early").innerHTML = data.text;
    } else if (name === "error") {
      throw new Error(data.detail);
    } else if (name === "answer") {
      url = data.text;
    }
  }
  return url ?? unreachable();
}

/** @param {HTMLElement} pending @param {string} url */
async function showAnswer(pending, url) {
  const page = await fetchPage(url);
  const answer = one(page, ".answer");
  const hadFocus = pending.contains(document.activeElement);
  document.querySelector("#latest")?.removeAttribute("id");
  pending.replaceWith(answer);
  for (const id of ["#topic", "#menu", "#options"]) one(document, id).replaceWith(one(page, id));

  /** @type {[HTMLFormElement, HTMLFormElement]} */
  const [composer, next] = [one(document, "#ask"), one(page, "#ask")];
  composer.action = next.action;
  composer.question.placeholder = next.question.placeholder;
  document.title = page.title;
  history.replaceState(null, "", composer.action);

  if (hadFocus) one(answer, ".question").focus({ preventScroll: true });
  answer.scrollIntoView();
  announce([...answer.querySelectorAll(":scope > p")].map(line => line.textContent).join(" "));
}

/**
 * Nothing typed is lost: edited SQL or a menu's value is still in its form, and a question returns to the composer.
 * @param {HTMLElement} pending @param {HTMLFormElement} form @param {URLSearchParams} fields @param {unknown} failure
 */
function showUnanswered(pending, form, fields, failure) {
  if (form.querySelector("textarea") || fields.has("answer")) {
    pending.remove();
    showFailure(form, failure);
    form.querySelector("textarea")?.focus();
    form.dispatchEvent(new Event("refused", { bubbles: true }));
    return;
  }
  /** @type {HTMLInputElement} */
  const input = one(document, "#question");
  if (!fields.has("sql")) input.value ||= fields.get("question") ?? "";
  pending.classList.add("ended");
  one(pending, ".early").remove();
  one(pending, ".again").hidden = false;
  one(pending, ".again button").addEventListener("click", () => ask(form, fields));
  showFailure(pending, failure);
}

/** @param {HTMLFormElement} form @param {URLSearchParams} fields */
async function ask(form, fields) {
  if (asking) return announce("Still answering. Press Stop to ask something else.");
  /** @type {HTMLFormElement} */
  const composer = one(document, "#ask");
  const question = fields.get("question") ?? "";
  const wasTyping = document.activeElement === composer.question;
  if (composer.question.value === question) composer.question.value = "";
  if (composer.level) fields.set("level", composer.level.value);
  form.querySelector(".problem")?.remove();

  const controller = new AbortController();
  const pending = addPending(question || "…");
  setAsking(controller);
  if (!wasTyping) one(pending, ".question").focus({ preventScroll: true });
  try {
    const options = { method: "POST", body: fields, headers: { Accept: "text/event-stream" } };
    const url = await followProgress(pending, await request(composer.action, { ...options, signal: controller.signal }));
    // The answer is stored by now, so loading its page is a safe way out.
    if (document.querySelector("#later")) location.assign(url);
    else await showAnswer(pending, url).catch(() => location.assign(url));
  } catch (failure) {
    pending.classList.toggle("stopped", controller.signal.aborted);
    showUnanswered(pending, form, fields, controller.signal.aborted ? "Stopped." : failure);
  }
  setAsking(null);
}

// Changes in place

/** @param {HTMLElement} control A link or a form in a [data-part]. @param {string} url @param {RequestInit} options */
async function replacePart(control, url, options = {}) {
  const part = control.closest("[data-part]");
  if (!part || part.hasAttribute("aria-busy")) return;
  const key = control.dataset.key ?? one(control, "[data-key]").dataset.key;
  const hadFocus = part.contains(document.activeElement);
  part.setAttribute("aria-busy", "true");
  try {
    const next = one(await fetchPage(url, options), `#${part.id}`);
    const scrolled = part.querySelector(".result")?.scrollLeft ?? 0;
    part.replaceWith(next);
    next.querySelector(".result")?.scrollTo(scrolled, 0);
    next.tabIndex = -1;
    const same = next.querySelector(`[data-key="${key}"]`) ?? next.querySelector(".result") ?? next;
    if (hadFocus && same instanceof HTMLElement) same.focus();
    const order = same.closest("[aria-sort]")?.getAttribute("aria-sort");
    announce(order ? `Sorted ${order}` : next.querySelector("[data-news]")?.textContent);
  } catch (failure) {
    part.removeAttribute("aria-busy");
    showFailure(control.matches(".dialog") ? control : part, failure);
  }
}

/** @param {HTMLAnchorElement} link */
async function showEarlier(link) {
  const place = one(document, "#earlier");
  try {
    const turns = [...one(await fetchPage(link.href), "#thread").children];
    if (!place.isConnected) return;
    place.replaceWith(...turns);
    one(turns[turns.length - 1], ".question").focus();
  } catch (failure) {
    showFailure(place, failure);
  }
}

// Copying

/**
 * A spreadsheet gets the exact value, and must take text as text.
 * @param {HTMLTableCellElement} cell
 */
function cellForPasting(cell) {
  const text = cell.querySelector(".null") ? "" : cell.title || (cell.textContent ?? "");
  const safe = !cell.matches("td.number") && /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
  return /["\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** @param {HTMLElement} button */
function textToCopy(button) {
  if (button.dataset.copies === "address") return location.origin + location.pathname;
  const box = button.closest(".query, .grid") ?? document.body;
  if (button.dataset.copies === "sql") return one(box, "pre").textContent ?? "";
  return [...box.querySelectorAll("tr")].filter(row => !row.closest("tfoot"))
    .map(row => [...row.cells].map(cellForPasting).join("\t")).join("\n");
}

/** @param {HTMLElement} button */
async function copy(button) {
  const outcome = await navigator.clipboard.writeText(textToCopy(button)).then(() => "Copied", () => "Not allowed");
  const label = one(button, "span");
  const usual = label.dataset.usual ??= label.textContent ?? "";
  announce(label.textContent = outcome);
  setTimeout(() => { label.textContent = usual; }, 2000);
}

// Events

document.addEventListener("submit", event => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = fieldsOf(form, event.submitter);
  if (form.matches("#chat [data-asks]")) ask(form, fields);
  else if (form.closest("[data-part]")) replacePart(form, form.action, { method: "POST", body: fields });
  else return;
  event.preventDefault();
});

document.addEventListener("click", event => {
  const control = event.target instanceof Element ? event.target.closest("a, button") : null;
  if (!(control instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (control.id === "stop") asking?.abort();
  else if (control.dataset.copies) copy(control);
  else if (control instanceof HTMLAnchorElement && control.dataset.key) replacePart(control, control.href);
  else if (control instanceof HTMLAnchorElement && control.closest("#earlier")) showEarlier(control);
  else return;
  event.preventDefault();
});

document.addEventListener("toggle", event => {
  const fold = event.target;
  const link = fold instanceof HTMLElement && fold.matches(".calls[open]") && fold.querySelector("a");
  if (link) replacePart(link, link.href);
}, true);

document.addEventListener("keydown", event => {
  const field = event.target;
  if (event.key === "Escape" && field instanceof Element && !field.closest("[popover]")) asking?.abort();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && field instanceof HTMLTextAreaElement)
    field.form?.requestSubmit(/** @type {HTMLElement} */ (field.form.querySelector(".primary")));
});

// Browsers offer the clipboard only over HTTPS and on localhost.
document.body.classList.toggle("can-copy", "clipboard" in navigator);

// So that "today" is the reader's own, also on pages that are opened with no form.
const site = new URL("..", import.meta.url).pathname;
document.cookie = `rowsay_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; Path=${site}; Max-Age=31536000; SameSite=Lax`;
