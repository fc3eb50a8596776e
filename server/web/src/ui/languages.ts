import type { catalogue } from "passerby-client";

import { languageTag, switchTo, t } from "../language.js";
import { type Child, el } from "./dom.js";

/** Nothing for a game that has only one. */
export function languagePicker(offered: catalogue.Language[]): Child {
  const options = offered.map(({ tag, name }) =>
    el("option", { value: tag, lang: tag, selected: tag === languageTag() }, name),
  );
  const picker = el("select", { ariaLabel: t("Language"), onchange: () => switchTo(picker.value) }, ...options);
  return offered.length > 1 && picker;
}
