// Tickets are signed here by Node's own cryptography, which shares nothing with the server's.
import assert from "node:assert/strict";
import { createHmac, generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { Daemon, Folder } from "./support.js";

const secret = "a secret that is long enough to be allowed";
const now = () => Math.floor(Date.now() / 1000);
const encoded = (object) => Buffer.from(JSON.stringify(object)).toString("base64url");

function ticket(header, claims, signer) {
  const text = `${encoded(header)}.${encoded({ sub: "u1", name: "Ann", exp: now() + 300, ...claims })}`;
  return `${text}.${signer(Buffer.from(text)).toString("base64url")}`;
}

function withSecret(claims, header, key = secret) {
  return ticket({ alg: "HS256", ...header }, claims, (text) => createHmac("sha256", key).update(text).digest());
}

class Key {
  static kinds = {
    RS256: ["rsa", { modulusLength: 2048 }],
    ES256: ["ec", { namedCurve: "P-256" }],
    EdDSA: ["ed25519"],
  };

  constructor(alg, kid = alg) {
    Object.assign(this, { alg, kid }, generateKeyPairSync(...Key.kinds[alg]));
    this.jwk = { ...this.publicKey.export({ format: "jwk" }), kid, use: "sig" };
    this.pem = this.publicKey.export({ format: "pem", type: "spki" });
  }

  ticket(claims, header) {
    const key = { key: this.privateKey, dsaEncoding: "ieee-p1363" };
    const digest = this.alg === "EdDSA" ? null : "sha256";
    return ticket({ alg: this.alg, kid: this.kid, ...header }, claims, (text) => sign(digest, text, key));
  }
}

/** An OpenID Connect provider, as far as a relying party sees one. */
async function provider(t, keys) {
  const state = { keys, fetches: 0, isDown: false };
  const server = createServer((request, response) => {
    const isDiscovery = request.url === "/realm/.well-known/openid-configuration";
    if (!isDiscovery) state.fetches++;
    const discovery = { issuer: state.issuer, jwks_uri: `${state.issuer}/certs` };
    response.writeHead(state.isDown ? 503 : 200, { connection: "close" });
    response.end(JSON.stringify(isDiscovery ? discovery : { keys: state.keys.map((each) => each.jwk) }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return Object.assign(state, { issuer: `http://127.0.0.1:${server.address().port}/realm` });
}

/** "welcome", or the error's code and message. */
async function answerTo(daemon, token, more) {
  const terminal = daemon.terminal();
  const code = await terminal.enter({ login: { ticket: token, ...more } });
  terminal.socket.destroy();
  return terminal.error ? `${code}: ${terminal.error.message}` : code;
}

test("a ticket must be signed, meant for this game, and within its time", async (t) => {
  const daemon = await Daemon.start(t, undefined, { ticket_secret: secret });
  for (const claims of [{}, { exp: now() - 5 }, { nbf: now() + 5 }, { exp: now() + 300.5, iss: "anyone" }])
    assert.equal(await answerTo(daemon, withSecret(claims)), "welcome");

  const good = withSecret();
  const wrong = [
    [withSecret({ aud: "another game" }), /aud/],
    [withSecret({}, { crit: ["b64"], b64: false }), /crit/],
    [withSecret({ exp: Date.now() }), /milliseconds/],
    [withSecret({ exp: now() - 40 }), /expired/],
    [withSecret({ nbf: now() + 600 }), /not valid yet/],
    [withSecret({ exp: undefined }), /needs an exp/],
    [withSecret({ exp: "tomorrow" }), /needs an exp/],
    [withSecret({ sub: 7 }), /needs a sub/],
    [withSecret({}, {}, "another secret"), /not signed/],
    [good.slice(0, good.lastIndexOf(".") + 1), /not signed/],
    [good.slice(0, -4), /not signed/],
    [ticket({ alg: "none" }, {}, () => Buffer.alloc(0)), /alg must be/],
    [new Key("EdDSA").ticket(), /no ticket_keys/],
    ["a.b", /not a JSON Web Token/],
  ];
  for (const [token, why] of wrong) assert.match(await answerTo(daemon, token), RegExp(`^bad_ticket: .*${why.source}`));
});

test("one with a jti is used once, also across a restart", async (t) => {
  const daemon = await Daemon.start(t, undefined, { ticket_secret: secret });
  const token = withSecret({ jti: "1" });
  assert.match(await answerTo(daemon, token, { character: "Nobody" }), /^unknown_character/);
  assert.equal(await answerTo(daemon, token), "welcome");
  await daemon.stop("SIGKILL");
  await daemon.launch();
  assert.match(await answerTo(daemon, token), /has been used/);
  assert.equal(await answerTo(daemon, withSecret({ jti: "2" })), "welcome");
});

test("keys come from a file, in PEM or JSON, and are rotated by saving it", async (t) => {
  const game = Folder.withSample(t);
  const keys = Object.keys(Key.kinds).map((alg) => new Key(alg));
  game.write("keys", keys.map((each) => each.pem).join(""));
  const daemon = await Daemon.start(t, game, { ticket_keys: "keys" });
  for (const key of keys) assert.equal(await answerTo(daemon, key.ticket()), "welcome", key.alg);
  assert.match(await answerTo(daemon, withSecret({}, {}, keys[0].pem)), /no ticket_secret/);

  const next = new Key("ES256");
  assert.match(await answerTo(daemon, next.ticket({}, { jwk: next.jwk })), /not signed/);
  game.write("keys", JSON.stringify({ keys: [next.jwk] }));
  assert.equal(await answerTo(daemon, next.ticket()), "welcome");
  assert.match(await answerTo(daemon, keys[1].ticket()), /not signed/);

  game.write("keys", "{ half of it");
  assert.equal(await answerTo(daemon, next.ticket()), "welcome");
  await daemon.logged("the old ones stay");
});

test("an OpenID Connect provider's ID token logs a player in, through rotations and outages", async (t) => {
  const keys = Object.keys(Key.kinds).map((alg) => new Key(alg));
  const service = await provider(t, keys);
  const daemon = await Daemon.start(t, undefined, { ticket_issuer: service.issuer, ticket_audience: "My-Game" });
  const claims = { iss: service.issuer, aud: ["other", "My-Game"], name: "Ann Real", preferred_username: "ann" };
  for (const key of keys) assert.equal(await answerTo(daemon, key.ticket(claims)), "welcome", key.alg);
  assert.equal(JSON.parse(daemon.ctl("export", "ann", "--json")).subject, "u1");
  assert.match(await answerTo(daemon, keys[0].ticket({ ...claims, iss: "http://elsewhere" })), /iss/);
  for (const aud of ["other", undefined])
    assert.match(await answerTo(daemon, keys[0].ticket({ ...claims, aud })), /aud/);
  assert.equal(service.fetches, 1);

  const next = new Key("RS256", "next");
  service.keys = [next];
  assert.equal(await answerTo(daemon, next.ticket(claims)), "welcome");
  service.isDown = true;
  assert.match(await answerTo(daemon, keys[0].ticket(claims)), /not signed/);
  assert.equal(await answerTo(daemon, next.ticket(claims)), "welcome");

  service.isDown = false;
  for (let count = 0; count < 30; count++) assert.match(await answerTo(daemon, keys[1].ticket(claims)), /not signed/);
  assert.ok(service.fetches < 10, "forged tickets do not turn the server on the provider");
});

test("settings that would let others' tickets in keep the server from starting", async (t) => {
  const game = Folder.withSample(t);
  game.write("private.pem", new Key("EdDSA").privateKey.export({ format: "pem", type: "pkcs8" }));
  const service = await provider(t, []);
  for (const [settings, why] of [
    [{ ticket_issuer: service.issuer }, /ticket_audience/],
    [{ ticket_keys: "http://login.invalid/keys" }, /must begin with https/],
    [{ ticket_keys: "private.pem" }, /has a private key/],
    [{ ticket_keys: "missing.pem" }, /missing\.pem/],
  ])
    await assert.rejects(Daemon.start(t, game, settings), why);
});
