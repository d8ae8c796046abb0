import { onKey } from "../classroom/keys.js";

onKey((key, target) => {
  const number = key === "0" ? "none" : Number(key) - 1;
  const goesOn = (key === "Enter" || key === " ") && !target.closest("a, button, summary");
  const control = document.querySelector(goesOn || (key === " " && target.id === "next") ? "#next" : `button[name=pick][value="${number}"]`);
  control?.click();
  return control;
});

// The second tap of a double tap on an option may land on Next.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("#next")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const picked = detail.requestConfig.triggeringEvent?.submitter;
  if (picked?.name !== "pick") return;
  for (const button of picked.form.elements.pick) button.setAttribute("aria-pressed", button === picked);
});

// htmx scrolls to the stem after this event, which can leave the key under the verdict.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  requestAnimationFrame(() => target.querySelector(".option.right")?.scrollIntoView({ block: "nearest" }));
});
