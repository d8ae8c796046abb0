// One question at a time. Every question is already in the page, so a dropped connection stops nobody.
import { onKey } from "./keys.js";
import { Outbox } from "./outbox.js";
import { persist, request } from "./sending.js";

const SYNC_EVERY = 30000;
const DOUBLE_TAP_MS = 500;
const byId = (id) => document.getElementById(id);
const root = byId("attempt");
const settings = root.dataset;
const mayChange = Boolean(settings.mayChange);
const questions = [...root.querySelectorAll(".question")];
const screens = [...questions, byId("summary")];
const map = [...root.querySelectorAll(".map button")];
const report = root.querySelector(".report");

let { answers, deadline, now: loadedAt } = JSON.parse(byId("state").textContent);
let clockOffset = loadedAt - (Date.now() - performance.now() + (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0));
let current = 0;
let movedAt = 0;
let lastGiven = 0;
let lastSaved = 0;
let finishing = null;
let syncing = false;

const serverTime = () => Math.round(Date.now() + clockOffset);
const pickAt = (position) => outbox.waiting.get(position)?.pick ?? answers[position].pick;
const unanswered = () => questions.map((_, position) => position).filter((position) => pickAt(position) === null);
const practiceIsOver = () => !mayChange && !unanswered().length;

function showOffline({ status }) {
  const notice = byId("offline");
  notice.textContent = notice.dataset[status === 507 ? "diskFull" : "offline"];
  notice.hidden = false;
}

const outbox = new Outbox({
  name: settings.name,
  url: settings.saveUrl,
  ticket: settings.ticket,
  onFailure: showOffline,
  onReply(position, { status, data }) {
    if (status === 409 && outbox.waiting.size) return;
    if (!data) return showResult();
    answers[position] = data;
    lastSaved = Date.now();
    byId("offline").hidden = true;
    draw();
    if (position === current) questions[position].querySelector(".note, .held")?.scrollIntoView({ block: "nearest" });
    // A practice with every answer given is finished, even if the learner never asks for the score.
    if (practiceIsOver()) finish();
  },
});

function choose(pick) {
  // Past the deadline, a change would take the place of an answer that was given in time.
  const isFinal = !mayChange || (deadline && serverTime() > deadline);
  if (finishing || (isFinal && pickAt(current) !== null)) return;
  lastGiven = Math.max(serverTime(), lastGiven + 1);
  outbox.put({ position: current, pick, given_at: lastGiven });
  draw();
  byId("next").focus({ preventScroll: true });
}

function finish() {
  finishing ??= outbox.flush().then((sent) => {
    const send = () => request(settings.finishUrl, { method: "POST", headers: { "X-CSRFToken": settings.csrf } });
    return sent && persist(send, showOffline);
  });
  return finishing;
}

// The result has this page's address, and a reload keeps how far the page was scrolled.
function showResult() {
  scrollTo(0, 0);
  location.reload();
}

async function handIn() {
  byId("status").textContent = settings.saving;
  await finish();
  showResult();
}

// Takes in what another tab has answered and what the teacher has changed.
async function sync() {
  if (syncing || finishing) return;
  syncing = true;
  const askedAt = Date.now();
  const reply = await request(settings.stateUrl);
  syncing = false;
  if (reply.retry || finishing) return;
  if (!reply.data?.running) return outbox.flush().then(showResult);
  clockOffset = reply.data.now - Date.now();
  deadline = reply.data.deadline;
  if (lastSaved < askedAt) answers = reply.data.answers;
  draw();
}

function tick() {
  const timer = byId("timer");
  timer.hidden = !deadline || Boolean(finishing);
  if (timer.hidden) return;
  const seconds = Math.max(0, Math.ceil((deadline - serverTime()) / 1000));
  const clock = new Date(seconds * 1000).toISOString();
  timer.hidden = seconds >= 24 * 3600;
  timer.textContent = clock.slice(seconds >= 3600 ? 11 : 14, 19);
  timer.classList.toggle("urgent", seconds <= 60);
  if (!seconds) sync();
}

// The markup comes escaped from the server.
function drawFeedback(question, { pick, right, stem, options, note }) {
  const feedback = question.querySelector(".feedback");
  if (feedback.querySelector(".verdict")) return;
  question.querySelector(".stem").innerHTML = stem;
  question.querySelectorAll(".option").forEach((option, place) => {
    option.querySelector(".body").innerHTML = options[place];
    option.setAttribute("aria-disabled", "true");
    option.classList.toggle("right", right.includes(place));
    option.classList.toggle("wrong", place === pick && !right.includes(place));
  });
  const verdict = right.includes(pick) ? "right" : "wrong";
  feedback.innerHTML = `<p class="verdict ${verdict}"></p><div class="note">${note}</div>`;
  feedback.firstChild.textContent = settings[verdict];
  if (verdict === "wrong") {
    const key = Object.assign(document.createElement("small"), { textContent: `${settings.rightAnswer}: ${right.map((place) => place + 1)}` });
    feedback.firstChild.append(key);
  }
}

function draw() {
  questions.forEach((question, position) => {
    const pick = pickAt(position);
    const { right, held } = answers[position];
    question.querySelector(".held").hidden = !held;
    question.querySelectorAll(".option").forEach((option, place) => option.setAttribute("aria-pressed", place === pick));
    if (right) drawFeedback(question, answers[position]);
    const state = pick === null ? "" : !right ? "answered" : right.includes(pick) ? "right" : "wrong";
    map[position].className = state;
    map[position].setAttribute("aria-label", `${position + 1} ${settings[state] ?? ""}`.trim());
    map[position].setAttribute("aria-current", position === current);
  });
  const open = unanswered();
  const onSummary = current === questions.length;
  screens.forEach((screen, position) => { screen.hidden = position !== current; });
  byId("progress").value = questions.length - open.length;
  byId("unanswered").hidden = !open.length;
  byId("unanswered").lastChild.textContent = open.map((position) => position + 1).join(", ");
  byId("status").textContent = outbox.waiting.size ? settings.saving : onSummary || pickAt(current) === null ? "" : settings.saved;
  byId("back").disabled = current === 0;
  const next = byId("next");
  next.hidden = report.hidden = onSummary;
  next.textContent = next.dataset[practiceIsOver() ? "score" : current === questions.length - 1 ? "finish" : "next"];
}

// The second tap of a double tap would land on whatever the first one brought into its place.
root.addEventListener("click", (event) => {
  if (event.detail < 2 || event.timeStamp - movedAt > DOUBLE_TAP_MS) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

function go(position) {
  movedAt = performance.now();
  current = Math.max(0, Math.min(position, questions.length));
  report.open = false;
  report.querySelector("form").reset();
  report.querySelector("[role=status]").textContent = "";
  report.querySelector("[name=position]").value = current;
  draw();
  screens[current].querySelector("h2").focus({ preventScroll: true });
  scrollTo(0, 0);
}

const onward = () => (practiceIsOver() ? handIn() : go(current + 1));

for (const question of questions) {
  question.querySelectorAll(".option").forEach((option, place) => option.addEventListener("click", () => choose(place)));
}
map.forEach((button, position) => button.addEventListener("click", () => go(position)));
byId("back").addEventListener("click", () => go(current - 1));
byId("next").addEventListener("click", onward);
byId("hand-in").addEventListener("click", handIn);
onKey((key, target) => {
  if (questions[current]?.querySelectorAll(".option")[Number(key) - 1]) choose(Number(key) - 1);
  else if (key === "ArrowLeft") go(current - 1);
  else if (key === "ArrowRight") go(current + 1);
  else if (key === "Enter" && !target.closest("a, button, summary")) onward();
  else return false;
  return true;
});

addEventListener("beforeunload", (event) => byId("offline").hidden || !outbox.waiting.size || event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("focus", sync);
document.addEventListener("visibilitychange", () => document.hidden || sync());
setInterval(() => document.hidden || !deadline || sync(), SYNC_EVERY);
setInterval(tick, 500);

go(unanswered()[0] ?? questions.length);
tick();
outbox.flush();
