// Sending over a connection that comes and goes, and keeping what is not sent yet.
const TIMEOUT = 8000;
const LONGEST_PAUSE = 4000;
const REFUSALS = [400, 403, 404, 409];

// `data` is set on success, `refusal` on a 400 or 409, and `retry` if there was no reply worth having: a captive
// portal's page counts as none.
export async function request(url, options = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal, cache: "no-store" });
    const { status } = response;
    if (response.redirected) return { status: 403 };
    if (response.ok) return { status, data: await response.json() };
    if (status === 400 || status === 409) return { status, refusal: await response.json().catch(() => ({})) };
    return { status, retry: !REFUSALS.includes(status) };
  } catch {
    return { retry: true };
  } finally {
    clearTimeout(timer);
  }
}

// Repeats `send` until it gets a reply, at once when the browser comes back online.
export async function persist(send, onFailure) {
  for (let pause = 500; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const reply = await send();
    if (!reply.retry) return reply;
    onFailure(reply);
    await new Promise((resolve) => {
      addEventListener("online", resolve, { once: true });
      setTimeout(resolve, pause * (0.5 + Math.random()));
    });
  }
}

// Private browsing may refuse storage. What is unsent then lasts as long as the page.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const keep = (key, value) => withStorage((storage) => storage.setItem(key, JSON.stringify(value)));
export const kept = (key) => withStorage((storage) => JSON.parse(storage.getItem(key)));
export const remove = (key) => withStorage((storage) => storage.removeItem(key));
export const keysFrom = (prefix) => (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(prefix)).sort();
