import { backOffMs, Failure } from "../api/ask.js";
import { type Child, el, note } from "./elements.js";
import { patch } from "./patch.js";

const tag = "live-view";

export interface Source<Answer> {
  read(): Promise<Answer>;
  show(answer: Answer): void;
  /** None for a command that the audit log notes. */
  everyMs?: number;
}

/**
 * Shows an answer of the server, or why there is none, for as long as it is in the page. It asks until it is
 * answered, which is how the page outlasts a restart.
 */
export class Live<Answer> extends HTMLElement {
  readonly #problem = el("p", { className: "problem", role: "alert" });
  /** Only the answer to the latest question is shown. */
  #turn = 0;
  #failures = 0;
  #timer: number | undefined;

  constructor(
    private readonly source: Source<Answer>,
    ...content: Child[]
  ) {
    super();
    this.append(this.#problem, el("div", { className: "content" }, ...content));
  }

  connectedCallback(): void {
    this.refresh();
  }

  disconnectedCallback(): void {
    this.#nextTurn();
  }

  async refresh(): Promise<void> {
    const turn = this.#nextTurn();
    let pauseMs = this.source.everyMs;
    try {
      const answer = await this.source.read();
      if (turn !== this.#turn) return;
      this.#failures = 0;
      this.#setState("answered", "");
      this.source.show(answer);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (turn !== this.#turn) return;
      const retryMs = backOffMs(++this.#failures);
      pauseMs = error.isInDoubt ? retryMs : pauseMs && Math.max(pauseMs, retryMs);
      this.#setState(error.isInDoubt ? "stale" : "refused", error.message);
    }
    // A hidden page has no frames, and so costs the server nothing.
    const resume = (): number => requestAnimationFrame(() => turn === this.#turn && this.refresh());
    if (pauseMs) this.#timer = setTimeout(resume, pauseMs);
  }

  #nextTurn(): number {
    clearTimeout(this.#timer);
    return ++this.#turn;
  }

  #setState(state: "answered" | "stale" | "refused", problem: string): void {
    this.className = state;
    patch(this.#problem, problem !== "" && problem);
  }
}

customElements.define(tag, Live);

/** For a view that is built from the answer alone. */
export function live<Answer>(
  read: () => Promise<Answer>,
  view: (answer: Answer) => Child[],
  everyMs?: number,
): Live<Answer> {
  const body = el("div", { className: "stack" }, note("Loading…"));
  return new Live({ read, show: (answer) => patch(body, ...view(answer)), everyMs }, body);
}

/** After an act, which may have changed any of them. */
export function refreshAll(): void {
  for (const each of document.querySelectorAll<Live<unknown>>(tag)) each.refresh();
}
