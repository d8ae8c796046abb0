// Moves questions and sections about the form, which sends them in the order in which they stand.
const form = document.getElementById("arrange");
const parts = () => [...form.querySelectorAll(".part")];
const questions = () => [...form.querySelectorAll(".part li")];
const list = (part) => part?.querySelector("ol");
const beside = (part, step) => parts()[parts().indexOf(part) + step];
const nameOf = (part) => part.querySelector("[name=name]");

// An action returns what should have the focus, if that is not its own button.
const actions = {
  raise(part, question) {
    if (question.previousElementSibling) question.previousElementSibling.before(question);
    else list(beside(part, -1))?.append(question);
  },
  lower(part, question) {
    if (question.nextElementSibling) question.nextElementSibling.after(question);
    else list(beside(part, 1))?.prepend(question);
  },
  split(part, question) {
    if (!question.previousElementSibling) return nameOf(part);
    const added = part.cloneNode(true);
    const own = [...list(part).children];
    list(added).replaceChildren(...own.slice(own.indexOf(question)));
    nameOf(added).value = "";
    part.after(added);
    return nameOf(added);
  },
  raiseSection: (part) => beside(part, -1)?.before(part),
  lowerSection: (part) => beside(part, 1)?.after(part),
  removeSection(part) {
    const [before, after] = [beside(part, -1), beside(part, 1)];
    if (before) list(before).append(...list(part).children);
    else if (after) list(after).prepend(...list(part).children);
    else nameOf(part).value = "";
    const kept = before ?? after ?? part;
    if (kept !== part) part.remove();
    return nameOf(kept);
  },
};

function renumber() {
  parts().forEach((part, place) => { part.querySelector(".part-number").textContent = place + 1; });
  questions().forEach((question, place) => { question.querySelector(".place").value = place + 1; });
}

function settle(focused) {
  renumber();
  focused.focus();
  const section = focused.closest(".part").querySelector("b").textContent;
  const number = focused.closest("li")?.querySelector(".place").value;
  document.getElementById("moved").textContent = number ? `${section} · ${number}` : section;
  nameOf(form).dispatchEvent(new Event("input", { bubbles: true }));
}

function moveToNumber(field) {
  const all = questions();
  const question = field.closest("li");
  const typed = parseInt(field.value.normalize("NFKC"));
  const [from, to] = [all.indexOf(question), Math.min(Math.max(typed, 1), all.length) - 1];
  // Moving the field takes the focus from it, which would report the change a second time.
  field.value = from + 1;
  if (!all[to] || to === from) return;
  field.blur();
  all[to][to < from ? "before" : "after"](question);
  settle(field);
}

form.addEventListener("click", ({ target }) => {
  const action = actions[target.dataset.do];
  if (action) settle(action(target.closest(".part"), target.closest("li")) ?? target);
});
form.addEventListener("change", ({ target }) => target.matches(".place") && moveToNumber(target));
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".place")) return;
  event.preventDefault();
  moveToNumber(event.target);
});
renumber();
