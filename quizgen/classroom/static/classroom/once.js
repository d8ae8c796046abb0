// <form data-once> ignores the second click of a double click. It can be sent again if no page follows.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("once" in form.dataset)) return;
  if (Date.now() - Number(form.dataset.once) < 3000) event.preventDefault();
  else form.dataset.once = Date.now();
});
