import { onKey } from "./keys.js";

onKey((key) => {
  const option = document.querySelectorAll("button.option")[Number(key) - 1];
  option?.click();
  return option;
});
