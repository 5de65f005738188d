// <flip-point>: the page in a frame that loads when it is near the screen and follows its content's height.
//
// The scenario comes from `lesson`, `link`, `src` or an inline <script type="application/json">. The view comes from
// `compact`, `lock`, `theme`, `tabs` and `hide`. `page` is where the app is, if not beside this script. Attributes are
// read when the frame loads. The page's messages are repeated as bubbling events of the same name, in `detail`.

/** @typedef {{ type: string, id?: number, height?: number, message?: string, report?: object }} Reply */

const SCRIPT_URL = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;
const INLINE = 'script[type="application/json"]';
const READY = "flippoint:ready";
const ERROR = "flippoint:error";
const DETACHED = "The element is not in the document.";
// The id of the replies that starting up waits for. The host hears of them as one `ready` or `error` event.
const STARTING = 0;
const START_TIMEOUT_MS = 20_000;

// Room for the compact view is kept from the start, so that the text below barely moves. Paper gets a link, since a
// frame that the reader has not come near is empty.
const PARTS = `<style>
:host(:not([hidden])){display:block}div,iframe{display:block;width:100%;height:450px;border:0}a{display:none}
@media print{div{display:none}a{display:inline;color:inherit}}
</style><div></div><a></a>`;

/** @param {HTMLElement} element */
function pageOf(element) {
  return element.getAttribute("page")?.split("#")[0] || new URL("index.html", SCRIPT_URL || document.baseURI).href;
}

/**
 * The part of an address that names the scenario, if it has one.
 * @param {HTMLElement} element
 */
function targetOf(element) {
  const lesson = element.getAttribute("lesson")?.trim();
  return lesson === undefined ? element.getAttribute("link")?.split("#").pop() : `lesson=${encodeURIComponent(lesson)}`;
}

/** @param {HTMLElement} element */
function address(element) {
  const parts = [targetOf(element)];
  for (const flag of ["compact", "lock"]) if (element.hasAttribute(flag)) parts.push(flag);
  for (const key of ["theme", "tabs", "hide"]) {
    const value = element.getAttribute(key);
    if (value) parts.push(`${key}=${value}`);
  }
  return `${pageOf(element)}#${parts.filter(Boolean).join("&").replace(/\s/g, "")}`;
}

/** @param {HTMLElement} element */
const hasOwnFile = (element) => element.hasAttribute("src") || !!element.querySelector(INLINE);

/**
 * The author's scenario, if any. It goes as a file, so that the page reads it and names any fault in it.
 * @param {HTMLElement} element
 */
async function ownFile(element) {
  const src = element.getAttribute("src");
  const inline = element.querySelector(INLINE);
  if (!src) return inline && { name: "scenario.json", bytes: new TextEncoder().encode(inline.textContent) };
  const response = await fetch(src).catch(() => undefined);
  if (!response?.ok) throw new Error(`${src} could not be loaded.`);
  return { name: src, bytes: new Uint8Array(await response.arrayBuffer()) };
}

class FlipPoint extends HTMLElement {
  #root = this.attachShadow({ mode: "open" });
  #frame = document.createElement("iframe");
  #observer = new IntersectionObserver(
    // A failure is already on screen and has had its event.
    (seen) => seen.some((entry) => entry.isIntersecting) && this.#load().catch(() => {}),
    { rootMargin: "300px" },
  );
  /** @type {Promise<void> | undefined} */
  #started;
  /** @type {Map<number | undefined, (reply: Reply) => void>} */
  #waiting = new Map();
  #lastId = STARTING;

  connectedCallback() {
    this.#root.innerHTML = PARTS;
    this.#writeLink();
    this.#observer.observe(this);
    addEventListener("message", this.#receive);
    // An element that is still being parsed has no inline scenario yet.
    addEventListener("beforeprint", this.#writeLink);
  }

  disconnectedCallback() {
    removeEventListener("message", this.#receive);
    removeEventListener("beforeprint", this.#writeLink);
    this.#observer.disconnect();
    this.#frame.remove();
    this.#started = undefined;
    this.#waiting.forEach((settle) => settle({ type: ERROR, message: DETACHED }));
  }

  /**
   * Shows a scenario and gives its report.
   * @param {object} [scenario]
   * @param {object} [options] The message's other keys, such as `parts` or `file`.
   */
  async show(scenario, options) {
    if (this.isConnected) await this.#load();
    return this.#ask(++this.#lastId, { ...(scenario && { scenario }), ...options });
  }

  /**
   * Gives the report of a scenario, or without one of what is on screen, and leaves the screen alone.
   * @param {object} [scenario]
   * @param {object} [options] The message's other keys, such as `parts` or `file`.
   */
  audit(scenario, options) {
    return this.show(scenario, { ...options, type: "flippoint:audit" });
  }

  /** No address holds a scenario from a file, so its link leads to the notes themselves. */
  #writeLink = () => {
    const link = /** @type {HTMLAnchorElement} */ (this.#root.lastChild);
    link.href = hasOwnFile(this) ? location.href : address(this);
    link.textContent = `Open the interactive figure “${this.title || "Flip Point"}”`;
  };

  #load() {
    return (this.#started ??= this.#start());
  }

  async #start() {
    const frame = (this.#frame = document.createElement("iframe"));
    frame.title = this.title || "Flip Point";
    frame.allow = "clipboard-write";
    // An address set before the frame is attached adds nothing to the host's history.
    frame.src = address(this);
    // The page opens on a scenario of its own, which must not be taken for the author's scenario.
    if (hasOwnFile(this)) frame.style.visibility = "hidden";
    let timer = 0;
    frame.onload = () => {
      // Only a page of the same origin can be looked into. Any other is given time to answer.
      const isWrong = frame.contentDocument && !frame.contentDocument.getElementById("page-script");
      const fault = isWrong ? "is not Flip Point" : "did not answer, so it is missing or cannot run here";
      const message = `${pageOf(this)} ${fault}. The "page" attribute must give the address of the app.`;
      timer = setTimeout(() => this.#waiting.get(STARTING)?.({ type: ERROR, message }), isWrong ? 0 : START_TIMEOUT_MS);
    };
    this.#root.querySelector("div")?.replaceWith(frame);

    try {
      await this.#reply(STARTING).finally(() => {
        frame.onload = null;
        clearTimeout(timer);
      });
      const file = await ownFile(this);
      if (file) await this.#ask(STARTING, { file }, frame);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      const alert = document.createElement("p");
      alert.setAttribute("role", "alert");
      alert.textContent = `Flip Point: ${message}`;
      frame.replaceWith(alert);
      this.#emit({ type: ERROR, message });
      throw error;
    }
    frame.style.visibility = "";
    this.#emit({ type: READY });
  }

  /**
   * @param {number} id
   * @param {object} request
   */
  #ask(id, request, { contentWindow } = this.#frame) {
    if (!contentWindow) throw new Error(DETACHED);
    // A page from file:// or in a sandbox has no origin to name.
    contentWindow.postMessage({ type: "flippoint:show", ...request, id }, "*");
    return this.#reply(id);
  }

  /**
   * @param {number} id
   * @returns {Promise<object | undefined>}
   */
  #reply(id) {
    return new Promise((resolve, reject) =>
      this.#waiting.set(id, ({ message, report }) => {
        this.#waiting.delete(id);
        // Besides an error, a page that is ready has a message if it could not open the lesson or the link.
        if (message) reject(new Error(message));
        else resolve(report);
      }),
    );
  }

  /** @param {MessageEvent<Reply>} event */
  #receive = ({ source, data }) => {
    if (!source || source !== this.#frame.contentWindow || !data?.type) return;
    if (data.type === "flippoint:resize") this.#frame.style.height = `${data.height}px`;
    const id = data.type === READY ? STARTING : data.id;
    this.#waiting.get(id)?.(data);
    if (id !== STARTING) this.#emit(data);
  };

  /** @param {Reply} detail */
  #emit(detail) {
    this.dispatchEvent(new CustomEvent(detail.type, { detail, bubbles: true }));
  }
}

// Each snippet on a page may bring its own copy of this script.
if (!customElements.get("flip-point")) customElements.define("flip-point", FlipPoint);
