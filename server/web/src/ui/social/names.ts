// The one reading of a name, for typed commands and for fields alike.
import type { Outcome } from "../../orders.js";
import { el, form } from "../dom.js";
import { submit } from "../kit/parts.js";

/** A phone's keyboard curls the quotes. */
const quoted = /^["“„«]([^"“”»]*)["“”»]\s*(.*)$/s;

/** Without its quotes, if all of it is within them. */
export function unquoted(text: string): string {
  const [, inside, rest] = quoted.exec(text.trim()) ?? [];
  return inside !== undefined && rest === "" ? inside : text.trim();
}

/** For a text that is only a name, with or without quotes. */
export function readName(text: string): string {
  return unquoted(text).trim().replace(/\s+/g, " ");
}

/** The first word, or what is in quotes, and the rest. */
export function splitName(line: string): [name: string, rest: string] {
  const [, first = "", rest = ""] = quoted.exec(line.trim()) ?? /^(\S*)\s*(.*)$/s.exec(line.trim()) ?? [];
  return [readName(first), rest];
}

export function nameField(label: string): HTMLInputElement {
  return el("input", {
    ariaLabel: label,
    placeholder: label,
    maxLength: 80,
    required: true,
    autocomplete: "off",
    spellcheck: false,
    dir: "auto",
  });
}

/** A name and a button. What was typed stays until the server has taken it. */
export function nameForm(label: string, verb: string, act: (name: string) => Promise<Outcome>): HTMLFormElement {
  const field = nameField(label);
  const send = async (): Promise<void> => {
    const typed = field.value;
    if ((await act(readName(typed))) === "done" && field.value === typed) field.value = "";
  };
  return form(send, field, submit(verb));
}
