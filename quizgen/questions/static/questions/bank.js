document.addEventListener("change", (event) => {
  if (event.target.id !== "all") return;
  for (const box of document.querySelectorAll("#found [name=question]")) box.checked = event.target.checked;
});
