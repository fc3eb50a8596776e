import { password, until } from "../web/support.js";
import { normal, wire } from "./reference.js";

/** One client of the library under test, for the length of a case. */
export class Player {
  /** The code with which it gave up, once it has. */
  closed;
  #unheard = [];

  constructor(driver) {
    this.driver = driver;
  }

  async connect(t, url, greeting = { login: { name: "Ann", password } }) {
    t.after(() => this.driver.ask("close"));
    await this.driver.ask("connect", url, greeting);
    return this;
  }

  send(command) {
    return this.driver.ask("send", command);
  }

  /** The library gets its turns meanwhile. */
  until(what, condition) {
    return until(what, async () => {
      const { messages, closed } = await this.driver.ask("poll");
      this.#unheard.push(...messages.map((each) => normal(wire.ServerMessageSchema, each)));
      this.closed ??= closed ?? undefined;
      const answer = condition();
      if (!answer && this.closed) throw new Error(`the library gave up with '${this.closed}' before ${what}`);
      return answer;
    });
  }

  /** The body of the next message of that kind. Those before it are passed over. */
  hear(kind) {
    return this.until(`a '${kind}' message`, () => {
      while (this.#unheard.length > 0) {
        const body = this.#unheard.shift()[kind];
        if (body) return body;
      }
    });
  }

  givesUp() {
    return this.until("the library to give up", () => this.closed);
  }

  async view(tick) {
    const view = await this.driver.ask("view", tick);
    const sorted = (list = [], key = "id") => list.sort((a, b) => (a[key] < b[key] ? -1 : 1));
    return {
      ...view,
      objects: sorted(view.objects).map((each) => normal(wire.EntitySchema, rounded(each))),
      panels: sorted(view.panels, "name").map((each) => normal(wire.PanelSchema, each)),
      projectiles: sorted(view.projectiles).map(rounded),
    };
  }
}

/** To a millionth of a tile, since libraries may round as they like. */
export function rounded(moving) {
  const figures = ["x", "y", "vx", "vy"].filter((name) => name in moving);
  return { ...moving, ...Object.fromEntries(figures.map((name) => [name, Math.round(moving[name] * 1e6) / 1e6 + 0])) };
}
