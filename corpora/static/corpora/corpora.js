// The rules' text boxes are the truth; the tree's buttons add and remove their lines.
const rules = document.querySelector("form#rules");
const linesOf = (rule) => rules.elements[rule].value.split("\n").map((line) => line.trim()).filter(Boolean);

function showChoices() {
  for (const button of document.querySelectorAll("[data-rule]")) {
    button.setAttribute("aria-pressed", linesOf(button.dataset.rule).includes(button.dataset.category));
  }
}

function toggle({ rule: chosen, category }) {
  for (const rule of ["include", "exclude"]) {
    const lines = linesOf(rule);
    const others = lines.filter((line) => line !== category);
    const adding = rule === chosen && !lines.includes(category);
    rules.elements[rule].value = (adding ? [...others, category] : others).join("\n");
  }
  rulesChanged();
}

function rulesChanged() {
  showChoices();
  rules.dispatchEvent(new Event("rules-changed"));
}

document.addEventListener("click", (event) => {
  const choice = event.target.closest("[data-rule]");
  if (choice) toggle(choice.dataset);
  const branch = event.target.closest(".branch");
  if (branch) {
    const children = branch.parentElement.nextElementSibling;
    children.hidden = !children.hidden;
    branch.setAttribute("aria-expanded", !children.hidden);
  }
});
document.addEventListener("htmx:afterSwap", showChoices);
rules?.addEventListener("input", (event) => {
  if (event.target.name !== "name" && !event.isComposing) rulesChanged();
});
rules?.addEventListener("compositionend", rulesChanged);
