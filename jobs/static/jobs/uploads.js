// A file over the limit is refused here, before the time is spent sending it.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset?.maxBytes) return;
  const bytes = [...target.files].reduce((sum, file) => sum + file.size, 0);
  target.setCustomValidity(bytes > Number(target.dataset.maxBytes) ? target.dataset.tooLarge : "");
  target.reportValidity();
});
