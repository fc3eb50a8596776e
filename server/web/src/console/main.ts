import { ignoreRepeatedPresses } from "./acts/presses.js";
import { resumeOrders } from "./acts/proposal.js";
import { keepToken } from "./api/token.js";
import { health } from "./health.js";
import { addressOf, currentAddress, remember } from "./parts/address.js";
import { el, fill } from "./parts/elements.js";
import { patch } from "./parts/patch.js";
import { ledgerScreen } from "./screens/ledger.js";
import { playersScreen } from "./screens/players.js";
import { tablesScreen } from "./screens/tables.js";
import { zoneScreen } from "./screens/zone.js";

const screens = [
  { name: "zone", title: "Zones", build: zoneScreen },
  { name: "players", title: "Players", build: playersScreen },
  { name: "ledger", title: "Ledger", build: ledgerScreen },
  { name: "tables", title: "Tables", build: tablesScreen },
] as const;

const tabs = el("nav", { ariaLabel: "Screens" });
const main = el("main");

function followAddress(): void {
  const { screen, choices } = currentAddress();
  const current = screens.find(({ name }) => name === screen) ?? screens[0];
  if (screen === undefined) {
    // The link of `ctl console` ends in the token, which must leave the address bar and the history.
    if (location.hash.length > 1) keepToken(location.hash.slice(1));
    remember(current.name);
  }
  const links = screens.map(({ name, title }) =>
    el("a", { href: addressOf(name), ariaCurrent: name === current.name ? "page" : null }, title),
  );
  patch(tabs, ...links);
  document.title = `${current.title} · Passerby`;
  fill(main, current.build(choices));
}

ignoreRepeatedPresses();
addEventListener("hashchange", followAddress);
followAddress();
document.body.prepend(el("header", {}, el("h1", {}, "Passerby"), tabs, health()), main);
resumeOrders();
