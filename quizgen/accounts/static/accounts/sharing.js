// <button data-copy="id"> copies that field. The clipboard API needs HTTPS, which a classroom network may lack.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value).catch(() => document.execCommand("copy"));
  else document.execCommand("copy");
  button.textContent = button.dataset.copied;
});

document.querySelector("[data-fullscreen]")?.addEventListener("click", (event) => {
  event.target.closest(".share").requestFullscreen?.();
});
