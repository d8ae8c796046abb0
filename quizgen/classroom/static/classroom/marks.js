// Typing scores down a column.
const form = document.getElementById("marks");
const boxes = [...form.querySelectorAll(".marks input")];
const STEPS = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

function fill(box, value) {
  box.value = value;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function go(place) {
  (boxes[Math.max(place, 0)] ?? form.querySelector(".primary")).focus();
  document.activeElement.select?.();
}

for (const [place, box] of boxes.entries()) {
  box.addEventListener("keydown", (event) => {
    if (event.isComposing || !STEPS[event.key]) return;
    event.preventDefault();
    go(place + (event.shiftKey ? -1 : STEPS[event.key]));
  });
  box.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text").replace(/\r?\n$/, "");
    const lines = text.split(/\r?\n/);
    if (lines.length < 2) return;
    event.preventDefault();
    if (text.includes("\t") || place + lines.length > boxes.length) alert(form.dataset.tooMany);
    else lines.forEach((line, row) => fill(boxes[place + row], line.trim()));
  });
  box.nextElementSibling.addEventListener("click", () => fill(box, form.dataset.absent));
}
(form.querySelector("[aria-invalid]") ?? boxes.find((box) => !box.value && !box.placeholder))?.focus();
