import type { SessionStorage } from "passerby-client";

/** Keeps the session for this tab alone, or in the browser for a player who asks to stay logged in. */
export class PlayersStorage implements SessionStorage {
  /** Until the player chooses, it is wherever the last session was found. */
  outlastsTab: boolean | undefined;

  getItem(key: string): string | null {
    const inTab = sessionStorage.getItem(key);
    const found = inTab ?? localStorage.getItem(key);
    if (found !== null) this.outlastsTab ??= inTab === null;
    return found;
  }

  setItem(key: string, value: string): void {
    sessionStorage.removeItem(key);
    (this.outlastsTab ? localStorage : sessionStorage).setItem(key, value);
  }

  removeItem(key: string): void {
    sessionStorage.removeItem(key);
    localStorage.removeItem(key);
  }
}
