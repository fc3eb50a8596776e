/** The part of `localStorage` and `sessionStorage` that a client needs. */
export interface SessionStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** All that it takes to come back. It can be given to `login`. */
export interface Session {
  session: string;
  character?: string;
}

/** Keeps a client's session, in the storage too if there is one. */
export class SessionKeeper {
  current: Session | undefined;
  readonly #key: string;
  #written = "";

  constructor(
    url: string,
    private readonly storage: SessionStorage | undefined,
  ) {
    this.#key = `passerby.session ${url}`;
  }

  get stored(): Session | undefined {
    const [session, character] = this.storage?.getItem(this.#key)?.split("\n") ?? [];
    return session ? { session, character } : undefined;
  }

  keep(session: string, character: string | undefined): void {
    const text = `${session}\n${character ?? ""}`;
    this.current = { session, character };
    if (text !== this.#written) this.storage?.setItem(this.#key, text);
    this.#written = text;
  }

  /** Another page may have stored a newer one, and that stays. */
  forget(): void {
    if (this.current && this.stored?.session === this.current.session) this.storage?.removeItem(this.#key);
    this.current = undefined;
  }
}
