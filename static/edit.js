// Shows the menus of a reading's pieces, and of an answer's figures, beside what was clicked. Without this
// script the same links give the page with that menu in it.

const GAP = 8;
const SEARCHED_FROM = 16;

/** @type {AbortController | null} */
let loading = null;

/** @type {{opener: Element, point?: {x: number, y: number}}} What was clicked, and for a figure where in it. */
let anchor = { opener: document.body };

/**
 * Beside a clicked point, or below its opener; on the other side if there is no room.
 * @param {HTMLElement} menu
 */
function place(menu) {
  const box = anchor.opener.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const right = document.documentElement.clientWidth - width - GAP;
  let [left, top] = [box.left, box.bottom + GAP / 2];
  if (anchor.point) {
    const x = box.left + anchor.point.x;
    [left, top] = [x + 2 * GAP <= right ? x + 2 * GAP : x - 2 * GAP - width, box.top + anchor.point.y - 3 * GAP];
  } else if (top + height + GAP > innerHeight && box.top >= height + GAP) {
    top = box.top - height - GAP / 2;
  }
  menu.style.left = `${Math.max(GAP, Math.min(left, right))}px`;
  menu.style.top = `${Math.max(GAP, Math.min(top, innerHeight - height - GAP))}px`;
}

/** @param {HTMLElement} menu */
function show(menu) {
  menu.showPopover();
  place(menu);
  // On a phone, a keyboard would cover the choices.
  const field = matchMedia("(pointer: fine)").matches && menu.querySelector("[name=value], [type=search]");
  (field instanceof HTMLElement ? field : menu).focus({ preventScroll: true });
}

/**
 * What is typed in `field` narrows the choices.
 * @param {HTMLInputElement} field @param {HTMLElement[]} choices
 */
function narrowBy(field, choices) {
  field.addEventListener("input", () => {
    const typed = field.value.trim().toLowerCase();
    for (const choice of choices)
      choice.hidden = !choice.textContent?.toLowerCase().includes(typed) && !choice.querySelector(":checked");
    for (const group of new Set(choices.map(choice => choice.parentElement)))
      if (group) group.hidden = !choices.some(choice => choice.parentElement === group && !choice.hidden);
  });
}

/** @param {HTMLElement} menu */
function addSearch(menu) {
  /** @type {HTMLInputElement | null} */
  const value = menu.querySelector("[name=value]");
  const picks = /** @type {HTMLElement[]} */ ([...menu.querySelectorAll(".picks label")]);
  if (value && picks.length) {
    narrowBy(value, picks);
    // Letters that only served to find a value are no value themselves.
    menu.querySelector(".picks")?.addEventListener("change", () => {
      value.value = "";
      value.dispatchEvent(new Event("input"));
    });
  }
  const offers = /** @type {HTMLElement[]} */ ([...menu.querySelectorAll(".offers .chip")]);
  if (value || offers.length < SEARCHED_FROM) return;
  const search = Object.assign(document.createElement("input"), { type: "search", placeholder: "Find…", ariaLabel: "Find a choice" });
  narrowBy(search, offers);
  search.addEventListener("keydown", event => {
    if (event.key === "Enter" && search.value) offers.find(offer => !offer.hidden)?.click();
  });
  menu.querySelector("header")?.after(search);
}

/** @param {Element} link @param {string} url @param {MouseEvent} click */
async function openMenu(link, url, click) {
  loading?.abort();
  const { signal } = loading = new AbortController();
  const answer = link.closest(".answer");
  if (!link.closest(".choosing")) {
    const isPointed = link.hasAttribute("data-drill") && click.detail > 0;
    const { left, top } = link.getBoundingClientRect();
    anchor = { opener: link, point: isPointed ? { x: click.clientX - left, y: click.clientY - top } : undefined };
  }
  link.setAttribute("aria-busy", "true");
  try {
    const reply = await fetch(url, { headers: { "X-Rowsay-Part": "1" }, signal });
    const menu = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector(".choosing");
    if (!(menu instanceof HTMLElement) || !answer) throw new Error("no menu");
    document.querySelector(".choosing")?.remove();
    menu.popover = "auto";
    menu.autofocus = false;
    addSearch(menu);
    answer.append(menu);
    // A popover gives the focus back to where it was.
    if (anchor.opener instanceof HTMLElement || anchor.opener instanceof SVGElement) anchor.opener.focus({ preventScroll: true });
    show(menu);
  } catch {
    if (!signal.aborted) location.assign(url); // which says what is wrong
  }
  link.removeAttribute("aria-busy");
}

/** @returns {HTMLElement | null} */
function openPopover() {
  return document.querySelector(".choosing:popover-open");
}

if ("popover" in HTMLElement.prototype) {
  document.addEventListener("click", event => {
    const link = event.target instanceof Element && event.target.closest("[data-menu], [data-drill], [data-closes]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const url = link.getAttribute("href");
    if (link.matches("[popover] [data-closes]")) openPopover()?.hidePopover();
    else if (link.matches("[data-closes]")) link.closest(".choosing")?.remove();
    else if (url) openMenu(link, url, event);
    else return;
    event.preventDefault();
  });

  document.addEventListener("submit", () => openPopover()?.hidePopover(), true);

  // rowsay.js says so when what was typed in a menu is refused.
  document.addEventListener("refused", event => {
    const menu = event.target instanceof Element && event.target.closest(".choosing[popover]");
    if (!(menu instanceof HTMLElement)) return;
    anchor.opener.scrollIntoView({ block: "center" });
    show(menu);
  });

  for (const name of ["scroll", "resize"])
    addEventListener(name, () => {
      const menu = openPopover();
      if (menu) place(menu);
    }, { passive: true });
}
