import type { wire } from "passerby-client";
import type { Game } from "../game.js";
import { isolated, t } from "../language.js";
import { Signal } from "../signal.js";
import { button, el } from "./dom.js";
import { type Outlet, selectionOf, slots } from "./items.js";
import { Panel } from "./panel.js";

export class Trade implements Outlet {
  readonly panel = new Panel(t("Trade"));
  readonly changed = new Signal();
  #trade: wire.Trade | undefined;

  constructor(private readonly game: Game) {
    game.client.on("trade", (trade) => {
      if (trade.state === "done") game.hint.emit(t("The trade is done."));
      if (trade.state === "cancelled" && this.#trade) game.hint.emit(t("The trade is off."));
      this.#show(trade.state === "open" || trade.state === "invited" ? trade : undefined);
    });
    game.client.on("welcome", () => this.#show(undefined));
    this.panel.closed.listen(() => this.#trade && game.client.send("decline", {}));
  }

  actionFor(stack: wire.Stack): ReturnType<Outlet["actionFor"]> {
    if (this.#trade?.state !== "open") return undefined;
    return { label: t("Offer"), act: (count) => this.#offer(stack, count) };
  }

  /** Changes the offer to so many of that stack. */
  #offer(stack: wire.Stack, count: number): void {
    const changed = selectionOf(this.game, stack, count);
    const others = (this.#trade?.mine?.items ?? [])
      .map((each) => selectionOf(this.game, each, each.count))
      .filter((each) => each.item !== changed.item || each.slot !== changed.slot);
    this.game.client.send("offer", { items: count > 0 ? [...others, changed] : others });
  }

  #show(trade: wire.Trade | undefined): void {
    const wasOpen = this.#trade?.state === "open";
    this.#trade = trade;
    if (trade) this.#draw(trade);
    else this.panel.close();
    if (wasOpen !== (trade?.state === "open")) this.changed.emit();
  }

  #draw({ state, partner, revision, mine, theirs }: wire.Trade): void {
    const { client } = this.game;
    const name = isolated(client.view.objects.get(partner)?.entity.name ?? t("Someone"));
    const side = (
      heading: string,
      offer: wire.TradeSide | undefined,
      onclick: (stack: wire.Stack) => void,
    ): HTMLElement =>
      el(
        "div",
        { role: "group", ariaLabel: heading },
        el(
          "h3",
          {},
          heading,
          el("small", { className: "price" }, offer?.confirmed ? t("confirmed") : offer?.locked ? t("locked") : ""),
        ),
        slots(this.game, offer?.items ?? [], onclick),
      );
    const cancel = button(state === "open" ? t("Cancel") : t("Decline"), () => this.panel.close());
    if (state === "invited") {
      const accept = button(t("Accept"), () => client.send("trade", { target: partner }));
      this.panel.fill(
        el("p", {}, t("{name} would like to trade.", { name })),
        el("div", { className: "row" }, accept, cancel),
      );
    } else {
      const lock = button(t("Lock"), () => client.send("lock", { revision }), { disabled: mine?.locked });
      const confirm = button(t("Confirm"), () => client.send("confirm", { revision }), {
        disabled: !mine?.locked || !theirs?.locked || mine.confirmed,
      });
      this.panel.fill(
        side(t("You give"), mine, (stack) => this.#offer(stack, 0)),
        side(t("You get"), theirs, () => {}),
        el("div", { className: "row" }, lock, confirm, cancel),
      );
    }
    this.panel.open(t("Trade with {name}", { name }));
  }
}
