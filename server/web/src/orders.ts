import type { Client, Command, CommandKind, Message, MessageKind, wire } from "passerby-client";

/** "unheard" is for one that may or may not have been obeyed. */
export type Outcome = "done" | "refused" | "unheard";

type Answers = { [Kind in MessageKind]?: true | ((message: Message<Kind>, own: string) => boolean) };

const ofTheBag: Answers = { inventory: true };
const ofTheMailbox: Answers = { mailbox: true };
const ofAGroup: Answers = { groupNews: ({ by }, own) => by === own, party: true, roster: true };
const ofALine: Answers = { chat: ({ name }, own) => name === own, notice: true, panel: true, dialogue: true };

/** The messages by which the server shows that it has obeyed each command. */
const answers = {
  abandonQuest: { quests: true },
  answer: { dialogue: true, farewell: true },
  buy: ofTheBag,
  changeCopy: { welcome: true },
  changePassword: { passwordChanged: true },
  chat: ofALine,
  createCharacter: { characters: true },
  deleteMail: ofTheMailbox,
  deposit: ofTheBag,
  destroy: ofTheBag,
  drop: ofTheBag,
  equip: ofTheBag,
  guild: ofAGroup,
  ignore: { ignored: true },
  logout: {},
  mail: { mailSent: true },
  party: ofAGroup,
  play: { welcome: true },
  respawn: { sheet: true },
  sell: ofTheBag,
  takeMail: ofTheMailbox,
  unequip: ofTheBag,
  withdraw: ofTheBag,
} satisfies { [Kind in CommandKind]?: Answers };

/** A script may swallow a command, and that must not bar it for good. */
const patienceMs = 10_000;

/** Sends what the player has decided on. However slow the server is, asking again does not do it twice. */
export class Orders {
  readonly #awaited = new Map<string, Promise<Outcome>>();

  constructor(private readonly client: Client) {}

  send<Kind extends keyof typeof answers>(kind: Kind, command: Command<Kind>): Promise<Outcome> {
    const key = `${kind} ${JSON.stringify(command)}`;
    // One may well say the same thing twice.
    const earlier = kind === "chat" ? undefined : this.#awaited.get(key);
    if (earlier) return earlier;
    if (!this.client.send(kind, command)) return Promise.resolve("refused");
    const outcome = this.#outcome(this.#answersTo(kind, command)).finally(() => this.#awaited.delete(key));
    this.#awaited.set(key, outcome);
    return outcome;
  }

  awaits(kind: keyof typeof answers): boolean {
    return [...this.#awaited.keys()].some((key) => key.startsWith(`${kind} `));
  }

  /** An inventory may answer an earlier order, so one about an item waits for a change to that item. */
  #answersTo(kind: keyof typeof answers, command: object): Answers {
    if (answers[kind] !== ofTheBag || !("item" in command)) return answers[kind];
    const held = (inventory?: wire.Inventory): string =>
      JSON.stringify(inventory?.items.filter(({ item }) => item === command.item));
    const before = held(this.client.latest.inventory);
    return { inventory: (now) => held(now) !== before };
  }

  #outcome(expected: Answers): Promise<Outcome> {
    const { client } = this;
    const own = client.view.self?.entity.name ?? "";
    return new Promise((resolve) => {
      const settle = (outcome: Outcome): void => {
        clearTimeout(timer);
        for (const remove of removers) remove();
        resolve(outcome);
      };
      const timer = setTimeout(settle, patienceMs, "unheard");
      const removers = [
        // An error does not say which command it answers, so it settles one only if no other waits.
        client.on("error", () => this.#awaited.size <= 1 && settle("refused")),
        client.on("status", () => settle("unheard")),
        ...Object.entries(expected).map(([kind, fits]) =>
          client.on(kind as MessageKind, (message) => (fits === true || fits(message as never, own)) && settle("done")),
        ),
      ];
    });
  }
}
