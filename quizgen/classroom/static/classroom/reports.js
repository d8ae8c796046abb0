// A learner's report waits on the device until the server has it, and any later page of theirs sends it.
import { keep, kept, keysFrom, persist, remove, request } from "./sending.js";

const settings = document.querySelector("meta[name=reports]").dataset;
const prefix = `quizgen:report:${settings.user}:`;

async function send(key, { url, ...fields }, say = () => {}) {
  const post = () => request(url, { method: "POST", headers: { "X-CSRFToken": settings.csrf }, body: new URLSearchParams(fields) });
  const { status, data, refusal } = await persist(post, () => say(settings.waiting));
  if (status === 403) return say(settings.loggedOut);
  remove(key);
  say((data ?? refusal)?.message ?? settings.gone, Boolean(data));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.closest(".report")) return;
  event.preventDefault();
  const report = { url: form.action, position: form.elements.position.value, note: form.elements.note.value };
  const key = prefix + Date.now();
  keep(key, report);
  send(key, report, (text, sent) => {
    // While a quiz is taken, one form serves every question.
    if (form.elements.position.value !== report.position) return;
    Object.assign(form.querySelector("[role=status]"), { textContent: text, className: sent ? "sent" : "" });
  });
});

for (const key of keysFrom(prefix)) send(key, kept(key));
