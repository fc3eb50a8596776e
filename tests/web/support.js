import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client } from "passerby-client";

export const source = fileURLToPath(new URL("../..", import.meta.url));
export const build = process.env.BUILD_DIR ?? process.env.OWN_BUILD_DIR ?? join(source, "build");
export const password = "open sesame";
/** Only a test that is going to fail waits this long. */
export const patienceMs = Number(process.env.PASSERBY_PATIENCE_MS ?? 60_000);

/** Asks again and again, and gives the first answer that is true. */
export async function until(what, condition) {
  for (const end = Date.now() + patienceMs; Date.now() < end; await pause(20)) {
    const answer = await condition();
    if (answer) return answer;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** Gives what those lines export, for the parts of the browser client that need no browser. */
export function importFromThePage(contents) {
  const web = join(source, "server/web/");
  const { outputFiles } = createRequire(web)("esbuild").buildSync({
    stdin: { contents, resolveDir: join(web, "src") },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

/** A temporary folder, which goes when the test ends. */
export class Folder {
  constructor(t) {
    this.root = mkdtempSync(join(tmpdir(), "passerby-"));
    t.after(() => rmSync(this.root, { recursive: true, force: true, maxRetries: 5 }));
  }

  static withSample(t) {
    const folder = new Folder(t);
    for (const name of ["config", "scripts"]) cpSync(join(source, name), folder.path(name), { recursive: true });
    return folder;
  }

  path(name) {
    return join(this.root, name);
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(".saving"), content);
    renameSync(this.path(".saving"), this.path(name));
  }

  edit(name, old, replacement) {
    const text = readFileSync(this.path(name), "utf8");
    if (!text.includes(old)) throw new Error(`${name} does not hold ${old}`);
    this.write(name, text.replace(old, replacement));
  }

  /** Writes a new self-signed one for 127.0.0.1, and gives it with the settings that name it. */
  certify() {
    const [certificate, key] = [this.path("certificate.pem"), this.path("key.pem")];
    const options =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
    execFileSync("openssl", [...options.split(" "), "-out", certificate, "-keyout", key], { stdio: "pipe" });
    return { ca: readFileSync(certificate), settings: { tls_certificate: certificate, tls_key: key } };
  }
}

/** Lines of JSON over a socket, with none of the client library. */
export class Terminal {
  #lines;

  constructor(t, socket) {
    this.socket = socket.on("error", () => socket.destroy());
    this.#lines = createInterface(socket)[Symbol.asyncIterator]();
    t.after(() => socket.destroy());
  }

  /** "welcome", or the error's code. What came with it is kept as `session` and `error`. */
  async enter(message) {
    this.socket.write(`${JSON.stringify(message)}\n`);
    for (let line = await this.#lines.next(); !line.done; line = await this.#lines.next()) {
      Object.assign(this, { welcome: undefined, error: undefined }, JSON.parse(line.value));
      if (this.welcome || this.error) return this.error?.code ?? "welcome";
    }
    return "closed";
  }
}

/** The real daemon, on free loopback ports. It must stop cleanly when the test ends. */
export class Daemon {
  port = 0;
  httpPort = 0;
  log = "";

  static async start(t, game = Folder.withSample(t), settings = {}) {
    const daemon = Object.assign(new Daemon(), { t, game, settings, data: mkdtempSync(join(tmpdir(), "passerby-")) });
    t.after(() => daemon.stop().finally(() => rmSync(daemon.data, { recursive: true })));
    await daemon.launch();
    return daemon;
  }

  get root() {
    return `http${this.settings.tls_key ? "s" : ""}://127.0.0.1:${this.httpPort}/`;
  }

  get url() {
    return `${this.root.replace("http", "ws")}ws`;
  }

  /** After a stop, on the same ports. */
  async launch() {
    const settings = { data: this.data, port: this.port, http_port: this.httpPort, ...this.settings };
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("PASSERBY_")));
    for (const [name, value] of Object.entries(settings)) env[`PASSERBY_${name.toUpperCase()}`] = value;
    this.process = spawn(this.game.program ?? join(build, "passerby"), ["serve", "."], { cwd: this.game.root, env });
    this.ended = once(this.process, "close");
    this.process.stderr.on("data", (text) => {
      this.log += text;
    });
    const [line] = await Promise.race([once(this.process.stdout, "data"), this.ended]);
    const ports = /^ready tcp=.*:(\d+) http=.*:(\d+)/.exec(line);
    if (!ports) {
      this.process = undefined;
      throw new Error(`it did not start: ${this.log}`);
    }
    [this.port, this.httpPort] = ports.slice(1).map(Number);
  }

  async stop(signal = "SIGTERM") {
    if (!this.process) return;
    this.process.kill(signal);
    this.process = undefined;
    const [status] = await this.ended;
    if (signal === "SIGTERM" && status !== 0) throw new Error(`it ended with ${status}: ${this.log}`);
  }

  ctl(...words) {
    return execFileSync(join(build, "passerby"), ["ctl", "--data", this.data, ...words], { encoding: "utf8" });
  }

  /** Gives the admin port's status and answer. */
  async api(token, command, body = {}, headers = {}) {
    const url = `${readFileSync(join(this.data, "admin.url"), "utf8").trim()}/v1/${command}`;
    const request = { method: "POST", headers: { authorization: `Bearer ${token}`, ...headers } };
    const response = await fetch(url, { ...request, body: JSON.stringify(body) });
    return { status: response.status, ...(await response.json()) };
  }

  terminal(localAddress) {
    return new Terminal(this.t, connect({ host: "127.0.0.1", port: this.port, localAddress }));
  }

  logged(text) {
    return until(`"${text}" in the log`, () => this.log.includes(text));
  }

  client(options) {
    const client = new Client(this.url, options);
    this.t.after(() => client.close());
    return client;
  }

  async join(name, options) {
    const client = this.client(options);
    await client.register(name, password);
    return client;
  }
}
