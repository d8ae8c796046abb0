// Ticks outlive a search and a change of page. Those out of view are sent as hidden boxes.
const ticked = new Set();
const rows = () => [...document.querySelectorAll(".bank-rows [name=question]")];

function showTicks() {
  const elsewhere = document.getElementById("ticked-elsewhere");
  if (!elsewhere) return;
  for (const box of rows()) box.checked = ticked.has(box.value);
  const inView = new Set(rows().map((box) => box.value));
  const box = (value) => Object.assign(document.createElement("input"), { type: "checkbox", name: "question", value, checked: true });
  elsewhere.replaceChildren(...[...ticked].filter((value) => !inView.has(value)).map(box));
  document.getElementById("all").checked = inView.size > 0 && rows().every((row) => row.checked);
  document.getElementById("ticked").value = ticked.size;
}

function readTicks() {
  for (const box of rows()) box.checked ? ticked.add(box.value) : ticked.delete(box.value);
  showTicks();
}

document.addEventListener("change", ({ target }) => {
  if (target.id === "all") for (const box of rows()) box.checked = target.checked;
  if (target.id === "all" || target.name === "question") readTicks();
});

document.addEventListener("click", ({ target }) => {
  if (target.id !== "untick") return;
  ticked.clear();
  showTicks();
});

document.addEventListener("htmx:afterSwap", showTicks);
document.addEventListener("submit", ({ target }) => target.id === "found" && sessionStorage.setItem("ticked", [...ticked].join()));

// After Back, the browser puts the ticks back itself. After a refusal they stay, for another try.
window.addEventListener("pageshow", () => {
  const refused = document.querySelector(".notice.error") && sessionStorage.getItem("ticked");
  sessionStorage.removeItem("ticked");
  readTicks();
  for (const value of refused ? refused.split(",") : []) ticked.add(value);
  showTicks();
});
