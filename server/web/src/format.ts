import { languageTag } from "./language.js";

/** Always exact, since a player may be about to agree to it. */
export function figure(number: number): string {
  return number.toLocaleString(languageTag());
}

export function signed(number: number): string {
  return number.toLocaleString(languageTag(), { signDisplay: "exceptZero" });
}

export function dateOf(unixSeconds: number): string {
  return new Date(unixSeconds * 1000).toLocaleString(languageTag(), { dateStyle: "medium", timeStyle: "short" });
}

export function listed(parts: string[]): string {
  return new Intl.ListFormat(languageTag()).format(parts);
}
