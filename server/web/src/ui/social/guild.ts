import type { wire } from "passerby-client";
import type { Game } from "../../game.js";
import { isolated, t, titleOf } from "../../language.js";
import type { Outcome } from "../../orders.js";
import { type Child, el } from "../dom.js";
import { graveButton } from "../kit/modal.js";
import { Screen } from "../kit/panel.js";
import { nothing, quiet } from "../kit/parts.js";
import { memberLine } from "./members.js";
import { nameForm } from "./names.js";
import type { Deed, People } from "./people.js";

/** Ranks and their rights are the game's own, so every order is offered, and the server says which it refuses. */
export function guild(game: Game, people: People): Screen {
  const { client, orders } = game;
  let members: wire.Member[] = [];
  const order = (
    kind: "create" | "invite" | "kick" | "promote" | "demote" | "handOver",
    value: string,
  ): Promise<Outcome> => orders.send("guild", { order: { case: kind, value } });
  const found = nameForm(t("The guild's name"), t("Found"), (name) => order("create", name));
  const invite = nameForm(t("Name to invite"), t("Invite"), (name) => order("invite", name));

  const deedsFor = (member: string): Deed[] => {
    const name = isolated(member);
    return [
      { label: t("Promote"), run: () => order("promote", member) },
      { label: t("Demote"), run: () => order("demote", member) },
      { label: t("Kick"), run: () => order("kick", member), question: t("Put {name} out of the guild?", { name }) },
      {
        label: t("Make leader"),
        run: () => order("handOver", member),
        question: t("Hand the guild over to {name}?", { name }),
      },
    ];
  };
  const line = (member: wire.Member): Child =>
    memberLine(
      game,
      member,
      () => people.offerActs(member.name, deedsFor(member.name)),
      el("small", { className: "quiet" }, titleOf(member.rank ?? "")),
    );
  const screen = new Screen(t("Guild"), () => {
    const { name = "", rank = "" } = client.latest.guild ?? {};
    if (name === "") return [nothing(t("You are in no guild. Found one, or ask a member to invite you.")), found];
    const online = members.filter((each) => each.online);
    return [
      el("h3", { dir: "auto" }, name),
      quiet(
        t("Your rank: {rank}. Online: {online} of {all}.", {
          rank: titleOf(rank),
          online: online.length,
          all: members.length,
        }),
      ),
      invite,
      el("ul", {}, ...[...online, ...members.filter((each) => !each.online)].map(line)),
      graveButton(t("Leave"), t("Leave {guild}?", { guild: isolated(name) }), () =>
        orders.send("guild", { order: { case: "leave", value: true } }),
      ),
    ];
  });

  // The roster comes only when it is asked for, or to the one who has changed it.
  const askForRoster = (): void => {
    if (screen.isOpen && client.latest.guild?.name) client.send("guild", { order: { case: "show", value: true } });
  };
  screen.opened.listen(askForRoster);
  client.on("groupNews", ({ kind, by }) => kind === "guild" && by !== game.name && askForRoster());
  client.on("roster", (roster) => {
    members = roster.members;
  });
  game.watch(["guild", "roster"], () => screen.refresh());
  return screen;
}
