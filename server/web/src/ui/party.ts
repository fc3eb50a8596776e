import type { wire } from "passerby-client";
import type { Game } from "../game.js";
import { t } from "../language.js";
import { button, el, form } from "./dom.js";
import { Panel } from "./panel.js";

export function party({ client }: Game): Panel {
  const panel = new Panel(t("Party"));
  const lootRules = {
    turns: t("Loot goes by turns"),
    killer: t("Loot goes to the killer"),
    free: t("Loot is free for all"),
  };
  const order = (kind: "invite" | "kick" | "promote" | "loot", value: string): void =>
    void client.send("party", { order: { case: kind, value } });
  const guest = el("input", { ariaLabel: t("Name to invite"), placeholder: t("Name"), maxLength: 64, required: true });
  const invite = form(
    () => {
      order("invite", guest.value);
      guest.value = "";
    },
    guest,
    el("button", {}, t("Invite")),
  );

  const draw = (): void => {
    const { members = [], leader, loot } = client.latest.party ?? {};
    const own = client.view.self?.entity.name;
    const leads = leader === own;
    const row = ({ name, online }: wire.Member): HTMLElement =>
      el(
        "li",
        { className: "row" },
        el(
          "span",
          { className: online ? "wide" : "wide quiet" },
          el("bdi", {}, name),
          name === leader && " ★",
          !online && ` (${t("away")})`,
        ),
        leads && name !== own && button(t("Lead"), () => order("promote", name)),
        leads && name !== own && button(t("Kick"), () => order("kick", name)),
      );
    const options = Object.entries(lootRules).map(([value, text]) =>
      el("option", { value, selected: value === loot }, text),
    );
    const rule = el(
      "select",
      { ariaLabel: t("Loot"), disabled: !leads, onchange: () => order("loot", rule.value) },
      ...options,
    );
    const leave = button(t("Leave"), () => client.send("party", { order: { case: "leave", value: true } }));
    if (members.length === 0) panel.fill(el("p", { className: "quiet" }, t("You are in no party.")), invite);
    else panel.fill(el("ul", {}, ...members.map(row)), leads && invite, el("div", { className: "row" }, rule, leave));
  };

  client.on("party", draw);
  // The player's own name comes with the first snapshot.
  client.on("snapshot", ({ enter }) => enter.some((each) => each.id === client.view.welcome?.id) && draw());
  return panel;
}
