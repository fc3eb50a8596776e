import type { ActName } from "../api/answers.js";
import type { Arguments } from "../api/ask.js";

/** An argument that the operator fills in. */
export type Blank = "duration" | "reason" | "item" | "count" | "json";

export interface Act {
  verb: string;
  /** What the button that sends it says, if not the verb. */
  submits?: string;
  title(given: Arguments): string;
  /** What will happen, which is read before it does. */
  effect: string;
  blanks?: Blank[];
  /** The act that takes it back, with the arguments that the two share. */
  undo?: { act: ActName; keeps: string[] };
  isFinal?: true;
}

export const acts: Record<ActName, Act> = {
  mute: {
    verb: "Mute",
    title: ({ name }) => `Mute ${name}`,
    effect: "No character of this account can write to other players.",
    blanks: ["duration"],
    undo: { act: "unmute", keeps: ["name"] },
  },
  unmute: { verb: "Unmute", title: ({ name }) => `Unmute ${name}`, effect: "They can write to other players again." },
  kick: {
    verb: "Kick",
    title: ({ name }) => `Kick ${name}`,
    effect: "They are disconnected at once, and may log in again. This cannot be undone.",
    blanks: ["reason"],
    isFinal: true,
  },
  ban: {
    verb: "Ban",
    title: ({ name }) => `Ban ${name}`,
    effect: "The whole account is disconnected and kept out, and its sessions end.",
    blanks: ["duration", "reason"],
    undo: { act: "unban", keeps: ["name"] },
  },
  unban: { verb: "Unban", title: ({ name }) => `Unban ${name}`, effect: "They can log in again." },
  give: {
    verb: "Give",
    title: ({ name }) => `Give to ${name}`,
    effect: "New items go into their bag. One who is offline gets a letter, which cannot be called back.",
    blanks: ["item", "count"],
    undo: { act: "take", keeps: ["name", "item", "count"] },
  },
  take: {
    verb: "Take",
    title: ({ name }) => `Take from ${name}`,
    effect: "The items in their bag are destroyed, with any state that they have. This cannot be undone.",
    blanks: ["item", "count"],
    isFinal: true,
  },
  "put-row": {
    verb: "Edit",
    submits: "Save",
    title: ({ table, row }) => `Edit ${row} of ${table}`,
    effect: "These replace its fields, unless the row has changed since it was read.",
    blanks: ["json"],
  },
  "delete-row": {
    verb: "Delete",
    title: ({ table, row }) => `Delete ${row} of ${table}`,
    effect: "Its items go back by letter to those who put them in. This cannot be undone.",
    isFinal: true,
  },
};
