// Charts work without this. It shows a mark's tooltip at once and on focus, lets the arrow keys go from mark to mark so
// that a chart is one stop of the Tab key, and brings out the series whose name is pointed at.

const GAP = 12;
const tip = document.body.appendChild(Object.assign(document.createElement("div"), { className: "chart-tip", hidden: true }));
tip.ariaHidden = "true";

/** @param {Event} event @param {string} selector */
const targetOf = (event, selector) => (event.target instanceof Element ? event.target.closest(selector) : null);

/**
 * A mark's title becomes its label, or the browser would show a tooltip of its own too.
 * @param {Element} mark
 */
function wordsOf(mark) {
  const title = mark.querySelector("title");
  if (title) {
    mark.setAttribute("aria-label", title.textContent ?? "");
    if (mark.tagName !== "a") mark.setAttribute("role", "img");
    title.remove();
  }
  return mark.getAttribute("aria-label");
}

/** @param {string} tag @param {string} text */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text, dir: "auto" });

/** @param {string} line @param {number} index */
function cellsOf(line, index) {
  const colon = line.lastIndexOf(": ");
  if (index === 0 || colon < 0) return [element("strong", line)];
  return [element("span", line.slice(0, colon)), element("b", line.slice(colon + 2))];
}

/** @param {Element | null} mark @param {number} x @param {number} y */
function show(mark, x, y) {
  const words = mark && wordsOf(mark);
  tip.hidden = !words;
  if (!words) return;
  tip.replaceChildren(...words.split("\n").flatMap(cellsOf));
  const left = x + GAP + tip.offsetWidth < document.documentElement.clientWidth ? x + GAP : x - GAP - tip.offsetWidth;
  const top = y - GAP - tip.offsetHeight;
  tip.style.left = `${Math.max(left, 4)}px`;
  tip.style.top = `${top < 0 ? y + GAP : top}px`;
}

/** @param {Element | null} mark */
function showAt(mark) {
  const box = (mark?.querySelector("circle") ?? mark)?.getBoundingClientRect();
  show(mark, box ? box.x + box.width / 2 : 0, box?.y ?? 0);
}

/** @param {Element} mark @returns {SVGElement[]} */
const linksBeside = (mark) => [.../** @type {NodeListOf<SVGElement>} */ (mark.closest(".chart")?.querySelectorAll("a.mark"))];

document.addEventListener("pointermove", (event) => show(targetOf(event, ".chart .mark"), event.clientX, event.clientY));
document.addEventListener("scroll", () => showAt(document.querySelector(".chart .mark:focus-visible")), true);
for (const name of ["click", "focusout"]) document.addEventListener(name, () => { tip.hidden = true; });
document.documentElement.addEventListener("mouseleave", () => { tip.hidden = true; });

document.addEventListener("focusin", (event) => {
  const mark = targetOf(event, ".chart .mark");
  if (!mark) return;
  for (const link of linksBeside(mark)) link.tabIndex = link === mark ? 0 : -1;
  if (mark.matches(":focus-visible")) showAt(mark);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") tip.hidden = true;
  const mark = targetOf(event, ".chart a.mark");
  if (!mark || event.altKey || event.ctrlKey || event.metaKey) return;
  const links = linksBeside(mark);
  const at = links.findIndex((link) => link === mark);
  const next = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: links.length - 1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  links[next]?.focus();
});

document.addEventListener("pointerover", (event) => {
  for (const faded of document.querySelectorAll(".chart .faded")) faded.classList.remove("faded");
  const entry = targetOf(event, ".chart-legend li");
  for (const other of entry?.closest(".chart")?.querySelectorAll("[class*=hue-]") ?? []) {
    other.classList.toggle("faded", !other.classList.contains(entry?.className ?? ""));
  }
});
