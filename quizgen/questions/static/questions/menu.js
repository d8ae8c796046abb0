// An open export menu closes on Escape and on a click elsewhere.
document.addEventListener("click", (event) => {
  const menu = document.querySelector(".export-menu[open]");
  if (menu && !menu.contains(event.target)) menu.open = false;
});

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".export-menu[open]");
  if (menu && event.key === "Escape") {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
