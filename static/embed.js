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

/** @param {HTMLElement} element */
function address(element) {
  const lesson = element.getAttribute("lesson");
  const parts = [lesson ? `lesson=${lesson}` : element.getAttribute("link")?.split("#").pop()];
  for (const flag of ["compact", "lock"]) if (element.hasAttribute(flag)) parts.push(flag);
  for (const key of ["theme", "tabs", "hide"]) {
    const value = element.getAttribute(key);
    if (value) parts.push(`${key}=${value}`);
  }
  const page = element.getAttribute("page") ?? new URL("index.html", SCRIPT_URL || document.baseURI);
  return `${page}#${parts.filter(Boolean).join("&").replace(/\s/g, "")}`;
}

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
    // Room for the compact view is kept from the start, so that the text below barely moves.
    this.#root.innerHTML =
      "<style>:host(:not([hidden])){display:block}div,iframe{display:block;width:100%;height:450px;border:0}</style>" +
      "<div></div>";
    this.#observer.observe(this);
    addEventListener("message", this.#receive);
  }

  disconnectedCallback() {
    removeEventListener("message", this.#receive);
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
    if (this.hasAttribute("src") || this.querySelector(INLINE)) frame.style.visibility = "hidden";
    let timer = 0;
    frame.onload = () => {
      const late = { type: ERROR, message: "The page did not start. It needs WebAssembly." };
      timer = setTimeout(() => this.#waiting.get(STARTING)?.(late), START_TIMEOUT_MS);
    };
    this.#root.lastChild?.replaceWith(frame);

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
      this.#waiting.set(id, ({ type, message, report }) => {
        this.#waiting.delete(id);
        if (type === ERROR) reject(new Error(message));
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
