import type { Arguments } from "../api/ask.js";

// What is on the screen is in the address, as in `#/ledger?of=item&subject=gold`, for links, Back and reloads.

export function addressOf(screen: string, choices: Arguments = {}): string {
  const query = `${new URLSearchParams(choices)}`;
  return `#/${screen}${query && `?${query}`}`;
}

export function currentAddress(): { screen: string | undefined; choices: URLSearchParams } {
  const [, screen, query] = /^#\/(\w+)(?:\?(.*))?$/.exec(location.hash) ?? [];
  return { screen, choices: new URLSearchParams(query) };
}

/** Notes what has been chosen on a screen, without building it again. */
export function remember(screen: string, choices: Arguments = {}): void {
  history.replaceState(null, "", addressOf(screen, choices));
}
