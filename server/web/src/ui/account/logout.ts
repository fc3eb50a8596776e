import type { Game } from "../../game.js";
import { t } from "../../language.js";

/** Only the server can end the other sessions. If it has not, the player stays, and is told. */
export async function logOut({ client, orders, hint }: Game, everywhere: boolean): Promise<void> {
  await (everywhere ? orders.send("logout", { everywhere }) : client.logout());
  if (everywhere && client.lastError?.code !== "logged_out")
    hint.emit(t("The server did not answer, so your sessions go on. Try again."));
}
