import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { patienceMs } from "../web/support.js";

/** For a driver that does not end with its input. */
const lingeringMs = 2000;

/** The program that stands between the suite and a library. One that has died is started again for the next case. */
export class Driver {
  /** With `transport` if it has a kind of connection that the scripted server has. */
  features = [];
  /** That kind. */
  scheme;
  #process;
  #answers;

  constructor(command) {
    this.command = command;
  }

  async learnFeatures() {
    const declared = await this.ask("features");
    if (!Array.isArray(declared)) throw new Error("the driver must answer 'features' with a list");
    this.scheme = ["tcp", "ws"].find((scheme) => declared.includes(scheme));
    this.features = this.scheme ? [...declared, "transport"] : declared;
  }

  async ask(verb, ...operands) {
    if (!this.#process) this.#start();
    const words = operands.map((each) => (typeof each === "string" ? each : JSON.stringify(each)));
    this.#process.stdin.write(`${[verb, ...words].join(" ")}\n`);

    let timer;
    const silence = new Promise((resolve) => {
      timer = setTimeout(resolve, patienceMs, { done: true });
    });
    const { done, value } = await Promise.race([this.#answers.next(), silence]).finally(() => clearTimeout(timer));
    try {
      if (done) throw new Error("it has ended, or fallen silent");
      return JSON.parse(value);
    } catch (error) {
      this.stop();
      throw new Error(`${this.command.join(" ")} did not answer '${verb}' with a line of JSON: ${error.message}`);
    }
  }

  stop() {
    const child = this.#process;
    this.#process = undefined;
    child?.stdin.end();
    setTimeout(() => child?.kill("SIGKILL"), lingeringMs).unref();
  }

  #start() {
    const [program, ...words] = this.command;
    this.#process = spawn(program, words, { stdio: ["pipe", "pipe", "inherit"] });
    this.#process.on("error", ({ message }) => console.error(message));
    // Its end shows as a missing answer.
    this.#process.stdin.on("error", () => {});
    this.#answers = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
  }
}
