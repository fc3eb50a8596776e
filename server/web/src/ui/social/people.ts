import type { Game } from "../../game.js";
import type { Actions } from "../../input/actions.js";
import { isolated, t } from "../../language.js";
import { button, el } from "../dom.js";
import { ask, confirmed } from "../kit/modal.js";
import type { Mail } from "../mail/mailbox.js";
import type { Chat } from "./chat.js";

export interface Deed {
  label: string;
  run(): void;
  /** For one that cannot be undone. */
  question?: string;
}

/** All that one can do with another player, wherever their name is shown. */
export class People {
  /** As of the last roster. */
  #guildMates: string[] = [];

  constructor(
    private readonly game: Game,
    private readonly actions: Actions,
    private readonly chat: Chat,
    private readonly mail: Mail,
  ) {
    game.client.on("roster", ({ members }) => {
      this.#guildMates = members.map(({ name }) => name);
    });
    chat.namePicked.listen((name) => this.offerActs(name));
  }

  trade(id: number, name: string): void {
    this.game.hint.emit(t("You ask {name} to trade.", { name: isolated(name) }));
    this.actions.approach("trade", id);
  }

  /** `special` are those of the list in which the name stands. */
  async offerActs(name: string, special: Deed[] = []): Promise<void> {
    const deed = await ask<Deed>(name, (answer) => [
      el(
        "div",
        { className: "tiles" },
        ...[...special, ...this.#usual(name)].map((each) => button(each.label, () => answer(each))),
      ),
    ]);
    if (deed && (deed.question === undefined || (await confirmed(deed.question, deed.label)))) deed.run();
  }

  #usual(name: string): Deed[] {
    const { client, orders } = this.game;
    const { party, guild, ignored } = client.latest;
    const near = [...client.view.objects.values()].find(
      ({ entity }) => entity.kind === "player" && entity.name === name,
    );
    const invite = (group: "party" | "guild") => () => orders.send(group, { order: { case: "invite", value: name } });
    const stop = ignored?.names.includes(name.normalize("NFKC").toLowerCase()) ?? false;
    const deeds = [
      { label: t("Whisper"), run: () => this.chat.whisperTo(name) },
      { label: t("Write a letter"), run: () => this.mail.writeTo(name) },
      !party?.members.some((each) => each.name === name) && { label: t("Invite to party"), run: invite("party") },
      Boolean(guild?.name) && !this.#guildMates.includes(name) && { label: t("Invite to guild"), run: invite("guild") },
      near && { label: t("Trade"), run: () => this.trade(near.entity.id, name) },
      near && { label: t("Attack"), run: () => this.actions.attack(near.entity.id) },
      { label: stop ? t("Stop ignoring") : t("Ignore"), run: () => orders.send("ignore", { name, stop }) },
    ];
    return deeds.filter((each) => typeof each === "object");
  }
}
