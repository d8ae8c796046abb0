// Every form that posts acts once. This stops the repeats that it can see, and names each showing of a form
// so that the server can tell the rest from a new submission. <button data-busy="…"> says that while it waits.
const REPEAT_MS = 3000;
let showings = new WeakMap();

const posts = (form) => form?.getAttribute("method") === "post" || form?.hasAttribute("hx-post");

// Logging in again changes the token. Using the new one is safe: the server checks whose page this is.
export const pageUser = document.body.dataset.user;
const browserToken = () => /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1];
export const currentToken = () => pageUser && browserToken();

function setField(form, name, value) {
  const field = form.querySelector(`input[name=${name}]`) ?? form.appendChild(document.createElement("input"));
  Object.assign(field, { type: "hidden", name, value });
}

function showBusy(button) {
  if (!button?.dataset.busy) return;
  button.dataset.idle ??= button.textContent;
  button.textContent = button.dataset.busy;
}

function showIdle() {
  for (const button of document.querySelectorAll("[data-idle]")) button.textContent = button.dataset.idle;
}

// The second click of a double click may land on what the first one brought: the next question's Approve.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.type === "submit" && posts(button.form)) event.preventDefault();
}, true);

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!posts(form)) return;
  const showing = showings.get(form) ?? { name: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  // A download leaves the page in place, so the wait has an end.
  if (showing.submitter === submitter && event.timeStamp < showing.quietUntil) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  showings.set(form, Object.assign(showing, { submitter, quietUntil: event.timeStamp + REPEAT_MS }));
  setField(form, "submission", showing.name);
  // <form data-anyone> does not act in the name of whoever is logged in, so that may have changed in another tab.
  if ("anyone" in form.dataset) {
    if (browserToken()) setField(form, "csrfmiddlewaretoken", browserToken());
  } else if (currentToken()) {
    setField(form, "csrfmiddlewaretoken", currentToken());
    setField(form, "page_user", pageUser);
  }
  showBusy(submitter);
}, true);

// An export may follow another with other options. Only a repeat of the same has to wait.
document.addEventListener("input", ({ target }) => {
  if (showings.has(target.form)) showings.get(target.form).quietUntil = 0;
});

// After a failure the name stays, because the server may have acted before the connection dropped.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const form = detail.requestConfig.elt;
  if (!showings.has(form)) return;
  if (detail.successful) showings.delete(form);
  else showings.get(form).quietUntil = 0;
  showIdle();
});

// After Back, sending a form is a new wish.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  showings = new WeakMap();
  showIdle();
});

// <form data-unsaved="…"> asks before what was typed in it is left behind.
let unsaved = null;
document.addEventListener("input", ({ target }) => target.form?.dataset.unsaved && (unsaved = target.form));
document.addEventListener("submit", ({ target }) => target === unsaved && !target.hasAttribute("hx-post") && (unsaved = null));
addEventListener("beforeunload", (event) => unsaved?.isConnected && event.preventDefault());
document.addEventListener("htmx:confirm", (event) => {
  const { elt, target } = event.detail;
  if (unsaved?.isConnected && !unsaved.contains(elt) && target.contains(unsaved) && !confirm(unsaved.dataset.unsaved)) event.preventDefault();
});
