// The Enter that confirms an IME's conversion must not submit the form. Safari reports it only by key code.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) {
    event.stopImmediatePropagation();
    if (!event.isComposing) event.preventDefault();
  }
}, true);

// <form data-confirm="…"> asks before it is sent.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}, true);

// On a phone the menu scrolls sideways; keep the current page's link in view.
const currentLink = document.querySelector(".site-header [aria-current]");
if (currentLink) currentLink.parentElement.scrollLeft = currentLink.offsetLeft - 80;

// A poll that asks for a reload must not cut off a slow page that is on its way, nor the last poll's reload.
// A download or Stop leaves this page in place, so the wait has an end.
const LEAVING_MS = 15000;
let leavingUntil = 0;
addEventListener("beforeunload", (event) => (leavingUntil = event.timeStamp + LEAVING_MS));
addEventListener("pageshow", () => (leavingUntil = 0));
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.timeStamp < leavingUntil && event.detail.xhr.getResponseHeader("HX-Refresh")) event.preventDefault();
});
