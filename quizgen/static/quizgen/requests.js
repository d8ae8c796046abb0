// What happens when any htmx request fails. The page keeps what was typed, a notice gives the cause, and what
// the request would have replaced is hidden until it succeeds. data-also-fills names its out-of-band targets.
import { currentToken, pageUser } from "./forms.js";

const CAUSES = { 0: "connection", 401: "login", 404: "gone", 502: "connection", 503: "connection", 504: "connection", 507: "disk" };
const RESEND_MS = 5000;
const notice = document.getElementById("request-failed");
const failures = new Map();
const askedWith = new WeakMap();
let resending;

const verbOf = (source) => (source.hasAttribute("hx-post") ? "post" : "get");
const valuesOf = (source) => JSON.stringify([...Object.entries(htmx.values(source, verbOf(source)))]);
const ask = (source) => htmx.ajax(verbOf(source), source.getAttribute(`hx-${verbOf(source)}`), { source }).catch(() => {});

// A target around the control that asked, such as the review desk, is the user's work and is still true.
// So is data-stays, such as the progress that was last heard of.
function outdatedBy({ elt: source, target }) {
  if ("stays" in source.dataset) return [];
  const others = source.dataset.alsoFills ? [...document.querySelectorAll(source.dataset.alsoFills)] : [];
  return target !== source && target.contains(source) ? others : [target, ...others];
}

function showFailures() {
  for (const source of failures.keys()) if (!source.isConnected) failures.delete(source);
  const cause = [...failures.values()].at(-1)?.cause;
  for (const text of notice.querySelectorAll("[data-cause]")) text.hidden = text.dataset.cause !== cause;
  const hasFields = document.querySelector("main :is(input:not([type=hidden]), textarea)");
  for (const text of notice.querySelectorAll(".typed")) text.hidden = !hasFields;
  notice.hidden = !cause;
}

// What changes something is sent again only when the user says so, or <form data-resend> says that repeats are harmless.
function tryAgain(evenForms) {
  for (const [source, { cause, submission }] of [...failures]) {
    if (!source.isConnected) continue;
    const mayResend = evenForms || ("resend" in source.dataset && cause === "connection");
    if (!submission) ask(source);
    else if (mayResend && submission.submitter) submission.submitter.click();
    else if (mayResend) source.requestSubmit();
  }
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (pageUser) detail.headers["X-Page-User"] = pageUser;
  if (detail.elt.matches("[hx-trigger^=every]")) detail.headers["X-Polling"] = "true";
  if (!currentToken()) return;
  detail.headers["X-CSRFToken"] = currentToken();
  detail.formData.delete("csrfmiddlewaretoken");
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig: request } }) => {
  const source = request.elt;
  const outdated = outdatedBy(request);
  askedWith.set(source, valuesOf(source));
  for (const part of outdated) part.setAttribute("aria-busy", "true");

  function settle(cause) {
    for (const part of outdated) {
      part.removeAttribute("aria-busy");
      part.toggleAttribute("data-outdated", Boolean(cause));
    }
    const submitted = request.verb === "post" && request.triggeringEvent?.type === "submit";
    failures.delete(source);
    if (cause) failures.set(source, { cause, submission: submitted && request.triggeringEvent });
    showFailures();
    // A weak signal or a restarted server comes back with no "online" event.
    if (cause === "connection" && "resend" in source.dataset) {
      clearTimeout(resending);
      resending = setTimeout(() => tryAgain(false), RESEND_MS);
    }
  }
  // A request that a newer one replaces is aborted, and so comes to none of these.
  for (const end of ["load", "error", "timeout"]) {
    xhr.addEventListener(end, () => settle(xhr.status && xhr.status < 400 ? null : CAUSES[xhr.status] ?? "other"));
  }
});

notice.querySelector("button").addEventListener("click", () => tryAgain(true));
for (const comeback of ["online", "focus"]) addEventListener(comeback, () => tryAgain(false));

// After Back, the browser puts typed text into the fields without an event, perhaps after the page has asked.
const followers = [...document.querySelectorAll("[hx-trigger]:not([hx-trigger^=click])")];
for (const source of followers) if (!askedWith.has(source)) askedWith.set(source, valuesOf(source));
addEventListener("pageshow", () => setTimeout(() => {
  for (const source of followers) {
    const cutOff = source.matches("[aria-busy]:not(.htmx-request)");
    if (source.isConnected && (cutOff || askedWith.get(source) !== valuesOf(source))) ask(source);
  }
}));
