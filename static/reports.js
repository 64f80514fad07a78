// Small helps for the pages of reports, which all work without them.

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 20000;
const LOOKS_AFTER_A_START = 3;

function offerZones() {
  const field = document.querySelector("[name=time_zone]");
  if (!(field instanceof HTMLInputElement)) return;
  if ("browserZone" in field.dataset) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // @ts-ignore: older typings lack supportedValuesOf
  const zones = /** @type {string[]} */ (Intl.supportedValuesOf?.("timeZone") ?? []);
  document.getElementById("zones")?.append(...zones.map((zone) => new Option(zone)));
}

/** Keeps a report's outcomes up to date while it is being sent, and for a moment after it was started. */
async function followOutcome() {
  const outcome = () => document.getElementById("outcome")?.dataset;
  let looks = outcome()?.started === undefined ? 0 : LOOKS_AFTER_A_START;
  for (let wait = FIRST_WAIT_MS; wait < LONGEST_WAIT_MS && (looks-- > 0 || outcome()?.state === "sending"); wait *= 1.6) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const reply = await fetch(location.pathname, { headers: { Accept: "text/html" } }).catch(() => null);
    if (!reply?.ok) return;
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const id of ["outcome", "recipients"]) {
      const [shown, part] = [document.getElementById(id), fresh.getElementById(id)];
      if (shown && part && !shown.isEqualNode(part)) shown.replaceWith(part);
    }
  }
}

offerZones();
followOutcome();
