// Holds a client library to the protocol, through a driver that docs/conformance.md describes.
import { after, test } from "node:test";
import { codecCases } from "./cases/codec.js";
import { connectionCases } from "./cases/connection.js";
import { daemonCases } from "./cases/daemon.js";
import { reconnectionCases } from "./cases/reconnection.js";
import { viewCases } from "./cases/view.js";
import { Driver } from "./driver.js";

const cases = [...codecCases, ...connectionCases, ...viewCases, ...reconnectionCases, ...daemonCases];

const words = process.argv.slice(2);
const only = words[0] === "--only" ? (words.splice(0, 2)[1] ?? "") : "";
const chosen = cases.filter(({ name }) => name.includes(only));

function refuse(problem) {
  console.error(problem);
  process.exit(2);
}

if (words.length === 0) refuse("usage: ./dev conform [--only TEXT] DRIVER [ARGUMENTS]");
if (chosen.length === 0) refuse(`no case has '${only}' in its name`);

const driver = new Driver(words);
await driver.learnFeatures().catch((error) => refuse(error.message));
const known = new Set(cases.flatMap(({ needs = [] }) => needs));
const unknown = driver.features.find((feature) => !known.has(feature));
if (unknown) refuse(`the driver declares '${unknown}', which is not a feature`);

after(() => driver.stop());
for (const { name, needs = [], run } of chosen) {
  const lacking = needs.filter((feature) => !driver.features.includes(feature));
  test(name, { skip: lacking.length > 0 && `it lacks ${lacking.join(" and ")}` }, (t) => run(driver, t));
}
