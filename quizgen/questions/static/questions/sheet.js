document.getElementById("print").addEventListener("click", () => window.print());

// The sheet follows each box at once, so that what is printed is what is ticked.
const tools = document.getElementById("sheet-tools");
tools.addEventListener("change", ({ target }) => {
  if (target.type === "checkbox") tools.requestSubmit(document.getElementById("redraw"));
});
addEventListener("pageshow", () => tools.reset());
