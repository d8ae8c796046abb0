// Answers wait here, and in localStorage, until the server has acknowledged them.
const TIMEOUT = 8000;
const LONGEST_PAUSE = 4000;

// The server's reply, or null if there was none worth having: a captive portal's page counts as none.
export async function request(url, options = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal, cache: "no-store" });
    if (response.ok && !response.redirected) return { status: response.status, data: await response.json() };
    if (response.redirected) return { status: 403 };
    return [400, 403, 404, 409].includes(response.status) ? { status: response.status } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// Repeats `send` until it gets a reply, at once when the browser comes back online.
export async function persist(send, onFailure) {
  for (let pause = 500; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const reply = await send();
    if (reply) return reply;
    onFailure();
    await new Promise((resolve) => {
      addEventListener("online", resolve, { once: true });
      setTimeout(resolve, pause * (0.5 + Math.random()));
    });
  }
}

// Private browsing may refuse storage. Answers then last as long as the page.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export class Outbox {
  constructor({ name, size, url, ticket, onReply, onFailure }) {
    Object.assign(this, { name, url, ticket, onReply, onFailure, waiting: new Map(), sending: null });
    for (let position = 0; position < size; position++) {
      const kept = this.kept(position);
      if (kept) this.waiting.set(position, kept);
    }
  }

  // One key for each question, so that two tabs do not overwrite each other's.
  key(position) {
    return `quizgen:${this.name}:${position}`;
  }

  kept(position) {
    return withStorage((storage) => JSON.parse(storage.getItem(this.key(position))));
  }

  put(answer) {
    this.waiting.set(answer.position, answer);
    withStorage((storage) => storage.setItem(this.key(answer.position), JSON.stringify(answer)));
    this.flush();
  }

  forget({ position, given_at }) {
    if (this.waiting.get(position)?.given_at === given_at) this.waiting.delete(position);
    if (this.kept(position)?.given_at === given_at) withStorage((storage) => storage.removeItem(this.key(position)));
  }

  // Resolves to true when nothing is left to send, and to false if the page has to be loaded again.
  flush() {
    this.sending ??= this.drain().finally(() => { this.sending = null; });
    return this.sending;
  }

  async drain() {
    while (this.waiting.size) {
      let answer;
      const reply = await persist(() => {
        [answer] = this.waiting.values();
        return request(this.url, { method: "POST", headers: { "X-Ticket": this.ticket }, body: new URLSearchParams(answer) });
      }, this.onFailure);
      // After a 403 the session has changed; the answer is kept for the page that follows the log-in.
      if (reply.status === 409) [...this.waiting.values()].forEach((late) => this.forget(late));
      else if (reply.status !== 403) this.forget(answer);
      this.onReply(answer.position, reply);
      if (!reply.data) return false;
    }
    return true;
  }
}
