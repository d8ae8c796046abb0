// A key presses the control that has it as its data-key. Keys typed while the desk is being
// redrawn wait their turn, so a quick reviewer loses none.
const ALIASES = { ArrowRight: "j", ArrowLeft: "k", z: "u" };
const waiting = [];
let busy = false;

function press(key) {
  const faults = document.querySelector("#reject[open]");
  if (faults && key === "Escape") key = "r";
  const selector = `[data-key="${CSS.escape(key)}"]`;
  // While the reasons for rejecting are open they have the digits, and while they are closed the options do.
  const inReach = (control) => !/\d/.test(key) || Boolean(control.closest(".faults")) === Boolean(faults);
  const control = [...document.querySelectorAll(`#desk ${selector}`)].find(inReach);
  control?.click();
  if (key === "r") document.querySelector(faults ? "#reject summary" : "#reject button")?.focus();
  return Boolean(control);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.key === "Shift") return;
  if (document.querySelector(".editor") && event.key !== "Escape") return;
  // Shift decides, so that Caps Lock cannot turn "approve" into "approve the rest".
  const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const typed = event.key.length === 1 ? letter : event.key;
  const key = ALIASES[typed] ?? typed;
  if (event.repeat && (busy || !["j", "k"].includes(key))) return;
  if (busy) waiting.push(key);
  else if (press(key)) event.preventDefault();
});

// A reviewer who has opened the evidence keeps it open from one question to the next.
let showsEvidence = false;
document.addEventListener("toggle", ({ target }) => target.id === "evidence" && (showsEvidence = target.open), true);

// With this visit in the address, a reload keeps its list and its Undo.
if (!location.search) history.replaceState(null, "", document.getElementById("act").getAttribute("action"));
// After Back, the questions may have been reviewed on a later page. An open editor keeps what was typed.
addEventListener("pageshow", (event) => event.persisted && !document.querySelector(".editor") && location.reload());

const redrawsDesk = (event) => event.detail.target.id === "desk";

document.addEventListener("htmx:beforeSend", (event) => {
  if (redrawsDesk(event)) busy = true;
});

document.addEventListener("htmx:afterSettle", (event) => {
  if (!redrawsDesk(event)) return;
  busy = false;
  document.getElementById("evidence")?.toggleAttribute("open", showsEvidence);
  const said = ["#done", ".stem", "#card h2"].map((part) => document.querySelector(part)?.textContent);
  document.getElementById("announcer").textContent = said.join(" ");
  const card = document.getElementById("card");
  if (document.activeElement === document.body) card.focus({ preventScroll: true });
  if (card.getBoundingClientRect().top < 0 && !document.activeElement.closest(".swaps")) window.scrollTo(0, 0);
  // A warning must be read before any more keys count.
  if (document.querySelector("#desk [role=alert], .editor")) waiting.length = 0;
  while (waiting.length && !busy) press(waiting.shift());
});

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, (event) => {
    if (!redrawsDesk(event)) return;
    busy = false;
    waiting.length = 0;
  });
}
