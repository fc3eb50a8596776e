import type { Answers } from "./answers.js";
import { parse } from "./json.js";
import { currentToken, refuseToken } from "./token.js";

export type Arguments = Record<string, string>;

export class Failure extends Error {
  constructor(
    message: string,
    /** It was not refused: it may have been done, and may work if it is asked again. */
    readonly isInDoubt: boolean,
  ) {
    super(message);
  }
}

/** Rejects with a `Failure`. While there is no token that the server takes, it waits for one. */
export async function ask<Name extends keyof Answers>(
  name: Name,
  fields: Arguments = {},
  { key, patienceMs = 20_000 }: { key?: string; patienceMs?: number } = {},
): Promise<Answers[Name]> {
  for (;;) {
    const token = await currentToken();
    const { status, body } = await post(`v1/${name}`, {
      headers: { Authorization: `Bearer ${token}`, ...(key && { "Idempotency-Key": key }) },
      body: JSON.stringify(fields),
      signal: AbortSignal.timeout(patienceMs),
    });
    if (status === 200) return body as Answers[Name];
    const { code, message = `the status was ${status}` } = (body as ErrorBody).error ?? {};
    if (code !== "bad_token") throw new Failure(message, status >= 500 || code === "in_progress");
    refuseToken(token, message);
  }
}

/** How long to wait before asking again, after so many failures in a row. */
export function backOffMs(failures: number): number {
  return Math.min(125 * 2 ** failures, 4000);
}

/** A proxy's own JSON has none of it. */
type ErrorBody = { error?: { code?: string; message?: string } };

async function post(path: string, request: RequestInit): Promise<{ status: number; body: unknown }> {
  try {
    const response = await fetch(path, { method: "POST", ...request });
    return { status: response.status, body: parse(await response.text()) };
  } catch {
    throw new Failure("the server does not answer", true);
  }
}
