import type { ActName } from "../api/answers.js";
import { type Arguments, ask, backOffMs, Failure } from "../api/ask.js";

/** One intention. However often it is sent, its key has the server carry it out once. */
export interface Order {
  act: ActName;
  fields: Arguments;
  key: string;
}

export interface Outcome {
  state: "done" | "refused" | "abandoned";
  message: string;
}

/** Those that have no answer yet. They outlast a reload, so that nobody has to guess and give again. */
export function openOrders(): Order[] {
  return JSON.parse(sessionStorage.getItem("orders") ?? "[]");
}

/** To ask again for what is still unanswered is the same intention. */
export function orderFor(act: ActName, fields: Arguments): Order {
  const isSame = (open: Order): boolean => open.act === act && JSON.stringify(open.fields) === JSON.stringify(fields);
  // `randomUUID` is missing where a private network serves the page without TLS.
  const key = `page-${crypto.getRandomValues(new BigUint64Array(2)).join("-")}`;
  return openOrders().find(isSame) ?? { act, fields, key };
}

/** Sends it until it is done or refused, or the operator gives up. */
export async function carryOut(order: Order, giveUp: AbortSignal, onDoubt: (why: string) => void): Promise<Outcome> {
  const others = (): Order[] => openOrders().filter(({ key }) => key !== order.key);
  const close = (): void => sessionStorage.setItem("orders", JSON.stringify(others()));
  sessionStorage.setItem("orders", JSON.stringify([...others(), order]));
  giveUp.onabort = close;
  try {
    for (let failures = 1; !giveUp.aborted; ++failures) {
      try {
        const { message } = await ask(order.act, order.fields, { key: order.key });
        return { state: "done", message };
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (!error.isInDoubt) return { state: "refused", message: error.message };
        onDoubt(error.message);
      }
      await new Promise((resolve) => setTimeout(resolve, backOffMs(failures)));
    }
    return { state: "abandoned", message: "no answer came, so it may or may not have been done" };
  } finally {
    close();
  }
}
