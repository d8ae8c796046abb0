// A list of questions or learners: filtering, ticking and counting.
const picker = document.getElementById("picker");
if (picker) {
  const rows = [...picker.querySelectorAll(".picks > *")];
  const filter = picker.querySelector("[type=search]");
  const folded = (text) => text.normalize("NFKC").toLowerCase();
  const count = () => { document.getElementById("ticked").value = picker.querySelectorAll(":checked").length; };
  const narrow = () => {
    const words = folded(filter.value).split(/\s+/);
    for (const row of rows) row.hidden = !words.every((word) => folded(row.textContent).includes(word));
  };

  filter.addEventListener("input", narrow);
  filter.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  picker.addEventListener("click", ({ target }) => {
    if (target.dataset.tick) {
      for (const box of picker.querySelectorAll(".picks > :not([hidden]) input")) box.checked = target.dataset.tick === "all";
    }
    count();
  });
  // The browser may have put a search back, or it may have been typed before this ran.
  narrow();
  count();
}
