const form = document.getElementById("order");
const usualCount = form.elements.count.placeholder;

function showCount() {
  const { count, source } = form.elements;
  count.placeholder = ["words", "passage"].includes(source.value) ? count.dataset.all : usualCount;
}

form.addEventListener("change", showCount);

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.id === "topic-search") event.preventDefault();
});

window.addEventListener("pageshow", showCount);
