const form = document.getElementById("order");
const submit = form.querySelector("[data-busy]");
const [label, usualCount] = [submit.textContent, form.elements.count.placeholder];

function showCount() {
  const { count, source } = form.elements;
  count.placeholder = ["words", "passage"].includes(source.value) ? count.dataset.all : usualCount;
}

form.addEventListener("change", showCount);

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.id === "topic-search") event.preventDefault();
});

// A double click would make two batches.
form.addEventListener("submit", () => {
  submit.disabled = true;
  submit.textContent = submit.dataset.busy;
});

window.addEventListener("pageshow", () => {
  submit.disabled = false;
  submit.textContent = label;
  showCount();
});
