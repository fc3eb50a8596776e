import type { wire } from "passerby-client";
import type { Game } from "../../game.js";
import { isolated, t, titleOf } from "../../language.js";
import type { Invitations } from "../hud/invitations.js";
import { lootRules } from "./party.js";

/** Each is a whole sentence, for translators. Names stand for the reader too, so that one serves all who are told. */
function sentenceFor({ kind, event, by, whom, detail }: wire.GroupNews): string | undefined {
  const names = { by: isolated(by), whom: isolated(whom), guild: isolated(detail), rank: titleOf(detail) };
  const ofAnyGroup: Record<string, string> = {
    declined: t("{by} has declined the invitation from {whom}.", names),
    withdrawn: t("The invitation from {by} to {whom} no longer stands.", names),
  };
  const ofAParty: Record<string, string> = {
    invited: t("{by} has invited {whom} to the party.", names),
    joined: t("{by} has joined the party.", names),
    left: t("{by} has left the party.", names),
    kicked: t("{by} has put {whom} out of the party.", names),
    promoted: t("{whom} now leads the party.", names),
    handed_over: t("{whom} now leads the party.", names),
    loot: `${lootRules()[detail] ?? detail}.`,
  };
  const ofAGuild: Record<string, string> = {
    founded: t("{by} has founded {guild}.", names),
    invited: t("{by} has invited {whom} to the guild.", names),
    joined: t("{by} has joined the guild.", names),
    left: t("{by} has left the guild.", names),
    kicked: t("{by} has put {whom} out of the guild.", names),
    promoted: t("{by} has promoted {whom} to {rank}.", names),
    demoted: t("{by} has demoted {whom} to {rank}.", names),
    handed_over: t("{whom} now leads the guild.", names),
  };
  return (kind === "guild" ? ofAGuild : ofAParty)[event] ?? ofAnyGroup[event];
}

/** Tells of what is done in the player's party and guild, and of invitations to others. */
export function reportGroups(game: Game, invitations: Invitations): void {
  const { client, orders } = game;
  client.on("invitation", ({ kind, from, guild }) => {
    const name = isolated(from);
    invitations.add({
      kind,
      from,
      text:
        guild === undefined
          ? t("{name} invites you to a party.", { name })
          : t("{name} invites you to {guild}.", { name, guild: isolated(guild) }),
      answer: (accepts) =>
        orders.send(kind === "guild" ? "guild" : "party", {
          order: { case: accepts ? "accept" : "decline", value: from },
        }),
    });
  });
  client.on("groupNews", (news) => {
    const { kind, event, by, whom } = news;
    const isOwn = by === game.name;
    if (event === "withdrawn" && !isOwn) invitations.withdraw(kind, by);
    if (event === "declined" && isOwn) invitations.withdraw(kind, whom);
    // Nobody can be in two.
    if ((event === "joined" || event === "founded") && isOwn) invitations.withdraw(kind);
    const sentence = sentenceFor(news);
    if (sentence) game.news.emit(sentence);
  });
}
