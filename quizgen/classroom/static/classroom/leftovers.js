// Sends answers that were still on this device when their attempt's page closed.
import { Outbox } from "./outbox.js";

const outboxes = JSON.parse(document.getElementById("outboxes").textContent).map((settings) => new Outbox(settings));
const unsent = outboxes.filter((outbox) => outbox.waiting.size);
if (unsent.length) {
  document.getElementById("leftovers").hidden = false;
  Promise.all(unsent.map((outbox) => outbox.flush())).then((sent) => sent.every(Boolean) && location.reload());
}
