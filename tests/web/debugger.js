import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { build, patienceMs } from "./support.js";

/** An editor at `passerby dap`. */
export class Editor {
  output = "";
  /** The body of the last `stopped`. */
  stop;

  static async open(t, game) {
    const editor = new Editor();
    const client = new DebugClient(join(build, "passerby"), "dap", "passerby", { cwd: game.root });
    Object.assign(editor, { client, game });
    client.defaultTimeout = patienceMs;
    client.on("output", ({ body }) => {
      editor.output += body.output;
    });
    await client.start();
    t.after(() => client.stop());
    await client.initializeRequest();
    return editor;
  }

  /** It is not running until `start`. */
  async launch(program, options = {}) {
    await this.client.launchRequest({ program: this.game.path(program), game: this.game.root, ...options });
  }

  lineOf(file, text) {
    const lines = readFileSync(this.game.path(file), "utf8").split("\n");
    return lines.findIndex((line) => line.includes(text)) + 1;
  }

  /** Each is the text of a line, or that with the protocol's fields. */
  async breakAt(file, ...places) {
    const breakpoints = places
      .map((each) => (typeof each === "string" ? { at: each } : each))
      .map(({ at, ...rest }) => ({ line: this.lineOf(file, at), ...rest }));
    const source = { path: this.game.path(file) };
    return (await this.client.setBreakpointsRequest({ source, breakpoints })).body.breakpoints;
  }

  async watch(name, variablesReference) {
    const { dataId } = (await this.client.dataBreakpointInfoRequest({ name, variablesReference })).body;
    await this.client.setDataBreakpointsRequest({ breakpoints: [{ dataId }] });
  }

  start() {
    return this.go("configurationDone");
  }

  /** Gives the statement at which it stops next, or "the end". */
  async go(command, threadId = this.stop?.threadId) {
    const next = new Promise((resolve) => {
      const listen = (event) => {
        this.client.off("stopped", listen).off("terminated", listen);
        resolve(event);
      };
      this.client.on("stopped", listen).on("terminated", listen);
    });
    await this.client.customRequest(command, { threadId });
    const { event, body } = await next;
    if (event === "terminated") return "the end";
    this.stop = body;
    const [{ source, line, column, name }] = await this.frames();
    if (!source) return name;
    const text = source.sourceReference
      ? (await this.client.sourceRequest({ source, sourceReference: source.sourceReference })).body.content
      : readFileSync(source.path, "utf8");
    return text
      .split("\n")
      [line - 1].slice(column - 1)
      .split(";")[0];
  }

  async frames(threadId = this.stop.threadId) {
    return (await this.client.stackTraceRequest({ threadId })).body.stackFrames;
  }

  async value(expression, level = 0) {
    const frameId = (await this.frames())[level].id;
    return (await this.client.evaluateRequest({ expression, frameId, context: "watch" })).body.result;
  }

  /** Opens a scope, and then members of it. Gives the last one's reference, and its members' values. */
  async open(scope, ...path) {
    const { scopes } = (await this.client.scopesRequest({ frameId: (await this.frames())[0].id })).body;
    let members = scopes;
    let reference = 0;
    for (const name of [scope, ...path]) {
      reference = members.find((each) => each.name === name).variablesReference;
      members = (await this.client.variablesRequest({ variablesReference: reference })).body.variables;
    }
    return { reference, values: Object.fromEntries(members.map(({ name, value }) => [name, value])) };
  }
}
