// Answers wait here, and in localStorage, until the server has acknowledged them.
import { keep, kept, keysFrom, persist, remove, request } from "./sending.js";

export class Outbox {
  constructor({ name, url, ticket, onReply = () => {}, onFailure = () => {} }) {
    // One key for each question, so that two tabs do not overwrite each other's.
    const prefix = `quizgen:${name}:`;
    const waiting = new Map(keysFrom(prefix).map(kept).filter(Boolean).map((answer) => [answer.position, answer]));
    Object.assign(this, { prefix, url, ticket, onReply, onFailure, waiting, sending: null });
  }

  put(answer) {
    this.waiting.set(answer.position, answer);
    keep(this.prefix + answer.position, answer);
    this.flush();
  }

  forget({ position, given_at }) {
    if (this.waiting.get(position)?.given_at === given_at) this.waiting.delete(position);
    if (kept(this.prefix + position)?.given_at === given_at) remove(this.prefix + position);
  }

  // Resolves to true when nothing is left to send, and to false if the page has to be loaded again.
  flush() {
    this.sending ??= this.drain().finally(() => { this.sending = null; });
    return this.sending;
  }

  async drain() {
    while (this.waiting.size) {
      let answer;
      const reply = await persist(async () => {
        [answer] = this.waiting.values();
        const got = await request(this.url, { method: "POST", headers: { "X-Ticket": this.ticket }, body: new URLSearchParams(answer) });
        // A proxy may refuse in the server's stead, as with a 404 during a restart.
        return { ...got, retry: !(got.data || got.refusal?.error || got.status === 403) };
      }, this.onFailure);
      // After a 403 the session has changed; the answer is kept for the page that follows the log-in.
      if (reply.status !== 403) this.forget(answer);
      this.onReply(answer.position, reply);
      // After a 409 the attempt has ended, and the server keeps this answer and the rest for the teacher.
      if (!reply.data && reply.status !== 409) return false;
    }
    return true;
  }
}
