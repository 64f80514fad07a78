// A board works without this script. It fetches the tiles that were too slow for the page, lets the owner drag
// tiles into order, and closes a menu when the user turns away from it.

/** @param {HTMLElement} link The "Wait for it" of a tile that is still to come. */
async function fetchTile(link) {
  const tile = link.closest(".tile");
  tile?.classList.add("is-loading");
  try {
    const reply = await fetch(link.dataset.tile ?? "", { headers: { "X-Rowsay-Part": "1" } });
    const done = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector(".tile");
    if (done) tile?.replaceWith(done);
  } catch {
    // The link is shown again, and its page will say what is wrong.
  }
  tile?.classList.remove("is-loading");
}

/** @type {HTMLElement | null} */
let dragged = null;

/** @param {Event} event @returns {HTMLElement | null} The tile, if its owner is looking. */
function movableTileOf(event) {
  return event.target instanceof Element ? event.target.closest(".tile[data-position]") : null;
}

/** @param {HTMLElement | null} target */
function markTarget(target) {
  document.querySelector(".is-target")?.classList.remove("is-target");
  target?.classList.add("is-target");
}

// A tile is dragged by its title, which as a link can be dragged already.
document.addEventListener("dragstart", event => {
  dragged = event.target instanceof Element && event.target.closest(".tile > header") ? movableTileOf(event) : null;
  if (dragged) event.dataTransfer?.setDragImage(dragged, 24, 24);
});

document.addEventListener("dragover", event => {
  const target = dragged && movableTileOf(event);
  markTarget(target === dragged ? null : target);
  if (target && target !== dragged) event.preventDefault();
});

document.addEventListener("drop", event => {
  const position = movableTileOf(event)?.dataset.position;
  const button = dragged?.querySelector(".moving button");
  if (!position || !(button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  button.value = position;
  button.form?.requestSubmit(button);
});

document.addEventListener("dragend", () => markTarget(dragged = null));

document.addEventListener("click", event => {
  const clicked = event.target instanceof Element ? event.target : null;
  const open = document.querySelector("details.drop[open]");
  if (!open?.contains(clicked) || clicked?.closest("[popovertarget]")) open?.removeAttribute("open");
  if (clicked?.closest("[data-prints]")) print();
});

document.addEventListener("keydown", event => {
  const summary = event.key === "Escape" && document.querySelector("details.drop[open] > summary");
  if (!(summary instanceof HTMLElement)) return;
  summary.click();
  summary.focus();
});

document.querySelector("[data-prints]")?.removeAttribute("hidden");
document.querySelectorAll("[data-tile]").forEach(link => fetchTile(/** @type {HTMLElement} */ (link)));
