import type { wire } from "passerby-client";
import type { Game } from "../../game.js";
import { isolated, t } from "../../language.js";
import { button, type Child, el } from "../dom.js";
import type { Invitations } from "../hud/invitations.js";
import { stopAsking } from "../kit/modal.js";
import { Panel } from "../kit/panel.js";
import { nothing } from "../kit/parts.js";
import { chooseFromBag } from "./choose.js";
import { parcel } from "./slots.js";
import { areAlike, type Goods, including, merged, selectionOf } from "./stacks.js";

/** A trade with another player, from the invitation on. */
export class Trade {
  readonly #panel = new Panel(t("Trade"), () => (this.#trade ? this.#content(this.#trade) : []));
  #trade: wire.Trade | undefined;

  constructor(
    private readonly game: Game,
    private readonly invitations: Invitations,
  ) {
    const { client } = game;
    client.on("trade", (trade) => this.#hear(trade));
    client.on("snapshot", ({ leave }) => {
      for (const id of leave) invitations.withdraw("trade", `${id}`);
    });
    client.on("welcome", () => {
      invitations.withdraw("trade");
      this.#end();
    });
    this.#panel.closed.listen(() => this.#trade && client.send("decline", {}));
  }

  get #offered(): Goods[] {
    return merged(this.game, this.#trade?.mine?.items ?? []);
  }

  #hear(trade: wire.Trade): void {
    const { client, news } = this.game;
    const { state, partner } = trade;
    const name = isolated(client.view.objects.get(partner)?.entity.name ?? t("Someone"));
    // The server remembers only the last who has asked.
    this.invitations.withdraw("trade", state === "cancelled" ? `${partner}` : undefined);
    if (state === "invited") {
      this.invitations.add({
        kind: "trade",
        from: `${partner}`,
        text: t("{name} would like to trade.", { name }),
        answer: (accepts) => (accepts ? client.send("trade", { target: partner }) : client.send("decline", {})),
      });
    } else if (state === "open") {
      this.#trade = trade;
      this.#panel.retitle(t("Trade with {name}", { name }));
      this.#panel.isOpen ? this.#panel.refresh() : this.#panel.open();
    } else {
      news.emit(state === "done" ? t("The trade is done.") : t("The trade is off."));
      this.#end();
    }
  }

  #end(): void {
    if (this.#trade) stopAsking();
    this.#trade = undefined;
    this.#panel.close();
  }

  #offer(contents: Goods[]): void {
    this.game.client.send("offer", { items: contents.map((each) => selectionOf(this.game, each)) });
  }

  async #add(): Promise<void> {
    const goods = await chooseFromBag(this.game, t("Offer"), ({ bound }) => !bound);
    if (goods) this.#offer(including(this.game, this.#offered, goods));
  }

  #side(heading: string, side: wire.TradeSide | undefined, remove?: (goods: Goods) => void): HTMLElement {
    const contents = merged(this.game, side?.items ?? []);
    const state = side?.confirmed ? t("confirmed") : side?.locked ? t("locked") : "";
    return el(
      "div",
      { role: "group", ariaLabel: heading, className: side?.locked ? "side locked" : "side" },
      el("h3", {}, heading, el("small", {}, state)),
      contents.length > 0 ? parcel(this.game, contents, remove) : nothing(t("Nothing")),
    );
  }

  #content({ revision, mine, theirs }: wire.Trade): Child[] {
    const { client } = this.game;
    const remove = (goods: Goods): void => this.#offer(this.#offered.filter((it) => !areAlike(this.game, it, goods)));
    return [
      this.#side(t("You give"), mine, remove),
      this.#side(t("You get"), theirs),
      el(
        "div",
        { className: "row acts pinned" },
        button(t("Add an item"), () => this.#add()),
        button(t("Lock"), () => client.send("lock", { revision }), { disabled: mine?.locked, className: "primary" }),
        button(t("Confirm"), () => client.send("confirm", { revision }), {
          disabled: !mine?.locked || !theirs?.locked || mine.confirmed,
          className: "primary",
        }),
      ),
    ];
  }
}
