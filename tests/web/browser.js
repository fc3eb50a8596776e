import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { password, patienceMs } from "./support.js";

export function launchChromium() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("there is no Chromium on PATH; name one in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic", "--enable-unsafe-swiftshader"] });
}

/** A player at a page of their own. */
export class Visitor {
  /** Whatever the page throws, or its policy forbids. */
  errors = [];
  connections = 0;

  static async register(browser, daemon, name, { viewport = { width: 960, height: 600 }, query = "", locale } = {}) {
    const visitor = new Visitor();
    const page = await browser.newPage({ viewport, locale });
    visitor.page = page;
    page.setDefaultTimeout(patienceMs);
    page.on("pageerror", (error) => visitor.errors.push(error.stack));
    page.on("console", (line) => line.text().includes("Content Security Policy") && visitor.errors.push(line.text()));
    page.on("websocket", () => visitor.connections++);
    await page.goto(daemon.root + query);
    await page.locator("[name=username]").fill(name);
    await page.locator("[name=password]").fill(password);
    await visitor.press(locale?.startsWith("es") ? "Registrarse" : "Register");
    await visitor.label(name).waitFor();
    return visitor;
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

  press(name, within) {
    return this.button(name, within).click();
  }

  sees(text, within = this.page) {
    return within.getByText(text).first().waitFor();
  }

  /** Only if PASSERBY_SCREENSHOTS names a folder. */
  async capture(name) {
    const folder = process.env.PASSERBY_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }

  async say(line) {
    await this.page.getByLabel("Chat").fill(line);
    await this.page.keyboard.press("Enter");
  }
}
