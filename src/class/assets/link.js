// Talks to the host: events while they arrive, and polling whenever they do not.

/** @typedef {{run: string, revision: number, tag: string, place: string, status: string, parts: string[]}} View */

const POLL_MS = 1500;
/** The host sends a beat every three seconds. */
const QUIET_MS = 4000;
const GIVE_UP_MS = 15000;

/** The host's own answer, which asking again would not change. */
export class Refused extends Error {}

/** The host cannot take the request now, and says why. It may take it later. */
export class Postponed extends Error {}

/** @param {number} milliseconds @returns {Promise<void>} */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * Throws `Refused` or `Postponed`, or any other error if the host was not reached.
 * @param {string} path @param {string} key @param {object} [body]
 * @returns {Promise<View | undefined>} nothing, if the page has this view already
 */
export async function ask(path, key, body) {
  const response = await fetch(`api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { "planlab-key": key, "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(GIVE_UP_MS),
  });
  if (response.status === 204) return undefined;
  // A proxy's error page is not JSON, and so counts as no answer.
  const reply = await response.json();
  if (response.ok) return reply;
  // Only the host says whether to try again, so anything else is a proxy's reply.
  if (typeof reply.retry !== "boolean") throw new Error(`status ${response.status}`);
  throw reply.retry ? new Postponed(reply.error) : new Refused(reply.error);
}

/** Keeps a page up to date. */
export class Link {
  #heardAt = 0;
  #isOver = false;
  #isStale = false;
  #wake = () => {};
  #stream = new AbortController();
  /** @type {View | undefined} */
  #latest;

  /**
   * @param {string} role @param {string} key
   * @param {{view: (view: View) => void, reachable: (is: boolean) => void}} on
   */
  constructor(role, key, on) {
    this.role = role;
    this.key = key;
    this.on = on;
  }

  /** A view can be overtaken on its way. @param {View | undefined} view @returns {void} */
  take(view) {
    if (!view || this.#isOver) return;
    if (view.run === this.#latest?.run && view.revision < this.#latest.revision) return;
    this.#latest = view;
    this.on.view(view);
  }

  /** Asks for the view soon, even if events are arriving. @returns {void} */
  refresh() {
    this.#isStale = true;
    this.#wake();
  }

  /** Ends, with the host's words, only when the key is refused. @returns {Promise<string>} */
  async follow() {
    // A browser opens few connections to one host, so a tab that is out of sight gives its stream up.
    const yieldStream = () => document.hidden && this.#stream.abort();
    document.addEventListener("visibilitychange", yieldStream);
    this.#listenForever();
    for (;;) {
      try {
        if (this.#isStale || Date.now() - this.#heardAt > QUIET_MS) {
          this.#isStale = false;
          this.take(await ask(`${this.role}/view?tag=${this.#latest?.tag ?? ""}`, this.key));
        }
        this.on.reachable(true);
      } catch (error) {
        if (error instanceof Refused) {
          document.removeEventListener("visibilitychange", yieldStream);
          this.#isOver = true;
          this.#stream.abort();
          return error.message;
        }
        this.on.reachable(false);
      }
      const woken = new Promise((resume) => {
        this.#wake = () => resume(undefined);
      });
      // However often it is woken, the page stays well inside the host's limit on requests.
      await Promise.race([pause(POLL_MS), Promise.all([woken, pause(POLL_MS / 3)])]);
    }
  }

  /** @returns {Promise<void>} */
  async #listenForever() {
    while (!this.#isOver) {
      if (!document.hidden) await this.#listen().catch(() => {});
      this.#heardAt = 0;
      // Spread out, so that a whole room does not come back at once.
      await pause(POLL_MS * (1 + Math.random()));
    }
  }

  /** Not `EventSource`, which cannot send the key in a header. @returns {Promise<void>} */
  async #listen() {
    const stream = new AbortController();
    this.#stream = stream;
    let watchdog = setTimeout(() => stream.abort(), GIVE_UP_MS);
    const response = await fetch(`api/${this.role}/events`, {
      headers: { "planlab-key": this.key },
      signal: stream.signal,
    });
    if (!response.ok || !response.body) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const events = (rest + read.value).split("\n\n");
      rest = events.pop() ?? "";
      for (const event of events) {
        this.#heardAt = Date.now();
        clearTimeout(watchdog);
        watchdog = setTimeout(() => stream.abort(), GIVE_UP_MS);
        if (event.startsWith("data:")) this.take(JSON.parse(event.slice("data:".length)));
      }
    }
  }
}
