document.addEventListener("change", ({ target }) => {
  if (target.id !== "all") return;
  for (const box of target.form.querySelectorAll("[name=question]:enabled")) box.checked = target.checked;
});
