import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";
import { password, patienceMs, until } from "./support.js";

function find(variable, names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`there is no ${names[0]} on PATH; name one in ${variable}`);
  return path;
}

export function launchChromium() {
  const executablePath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader"] });
}

/** Chromium, or with PASSERBY_BROWSER=firefox the system's Firefox. It closes when the test ends. */
export async function browserFor(t) {
  const browser = await (process.env.PASSERBY_BROWSER === "firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", ["firefox-esr", "firefox"]) })
    : launchChromium());
  t.after(() => browser.close());
  return browser;
}

/** Drawing in software is most of what these tests cost, so the page is given few frames. It runs in the page. */
function slowFrames() {
  window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 100);
  window.cancelAnimationFrame = (id) => clearTimeout(id);
}

/** For tests that never look at the world's pixels. It runs in the page. */
function leaveUnpainted() {
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
    if (this.canvas.parentElement?.className !== "stage") drawImage.apply(this, parts);
  };
}

/** Playwright hears of none in Firefox. It runs in the page. */
function countConnections() {
  window.connections = 0;
  window.WebSocket = class extends WebSocket {
    number = ++window.connections;
  };
}

/** A player at a page of their own. */
export class Visitor {
  /** Whatever the page throws, or its policy forbids. */
  errors = [];
  #lastTap = { x: 0, y: 0, time: 0 };

  /** At the login. The options are Playwright's for a page, `query` and `unpainted`. */
  static async arrive(browser, root, { query, unpainted, ...options } = {}) {
    const page = await browser.newPage({ viewport: { width: 960, height: 600 }, ...options });
    const visitor = Object.assign(new Visitor(), { page, hasTouch: options.hasTouch });
    page.setDefaultTimeout(patienceMs);
    // Firefox also reports a server that is away, and Playwright's own style sheet for screenshots.
    const note = (error) => /establish a connection|\(style-src-elem\)/.test(error) || visitor.errors.push(error);
    page.on("pageerror", (error) => note(error.stack));
    page.on("console", (line) => line.text().includes("Content Security Policy") && note(line.text()));
    for (const script of [slowFrames, countConnections]) await page.addInitScript(script);
    if (unpainted && !process.env.PASSERBY_SCREENSHOTS) await page.addInitScript(leaveUnpainted);
    await page.goto(root + (query ?? `?renderer=${process.env.PASSERBY_RENDERER ?? ""}`));
    return visitor;
  }

  static async register(browser, daemon, name, options = {}) {
    const visitor = await Visitor.arrive(browser, daemon.root, options);
    await visitor.enter(name, options.locale?.startsWith("es") ? "Registrarse" : "Register");
    return visitor;
  }

  async enter(name, verb, secret = password) {
    await this.page.locator("[name=username]").fill(name);
    await this.page.locator("[name=password]").fill(secret);
    await this.press(verb);
    await this.label(name).waitFor();
  }

  /** How many the page has made since it was loaded. */
  connections() {
    return this.page.evaluate(() => window.connections);
  }

  /** The name over an object's head. */
  label(name) {
    return this.page.locator(".label .name").getByText(name, { exact: true }).first();
  }

  /** Whether or not it is walking, or behind a panel. */
  click(name) {
    return this.label(name).dispatchEvent("pointerdown", { button: 0 });
  }

  panel(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  /** `what` is a button's name, or a locator. */
  async press(what, within) {
    const control = typeof what === "string" || what instanceof RegExp ? this.button(what, within) : what;
    if (!this.hasTouch) return control.click();
    // Two taps on one spot would be a double tap, however fast the machine is.
    const { x, y, width, height } = await control.boundingBox();
    const tap = { x: x + width / 2, y: y + height / 2 };
    const { time, ...last } = this.#lastTap;
    if (Math.hypot(tap.x - last.x, tap.y - last.y) < 50) await pause(Math.max(time + 500 - Date.now(), 0));
    await control.tap();
    this.#lastTap = { ...tap, time: Date.now() };
  }

  group(name, within = this.page) {
    return within.getByRole("group", { name, exact: true });
  }

  /** The question that is in front of all else. */
  get question() {
    return this.page.locator("dialog");
  }

  get log() {
    return this.page.getByRole("log");
  }

  /** Opens a screen from the bar, or else from the menu, and gives it. */
  async open(name) {
    const screen = this.panel(name);
    if (await screen.isVisible()) return screen;
    const onBar = this.button(name, this.page.getByRole("navigation", { name: "Screens" }));
    await this.press((await onBar.isVisible()) ? onBar : this.button(name, await this.open("Menu")));
    await screen.waitFor();
    return screen;
  }

  /** Whatever is open, the frontmost first. */
  async closeAll() {
    const closer = this.button("Close").last();
    // One that the server closes may go by itself, so this does not wait to press it.
    await until("all to be closed", () => closer.evaluateAll(([it]) => it === undefined || it.click()));
  }

  /** Picks an item, says how many if `count` is given, and presses a button of its card. */
  async handle(item, within, verb, count) {
    const entry = this.button(item, within).first();
    if ((await entry.getAttribute("aria-pressed")) === "false") await this.press(entry);
    const card = this.group("Picked item");
    if (count !== undefined) await card.getByLabel("How many").fill(`${count}`);
    await this.press(verb, card);
  }

  sees(text, within = this.page) {
    return within.getByText(text).first().waitFor();
  }

  /** Only if PASSERBY_SCREENSHOTS names a folder. */
  async capture(name) {
    const folder = process.env.PASSERBY_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`), scale: "css" });
  }

  async say(line) {
    await this.page.locator(".chat input").fill(line);
    await this.page.keyboard.press("Enter");
  }
}
