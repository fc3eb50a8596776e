import type { catalogue } from "passerby-client";
import { languageTag, switchTo, t } from "../../language.js";
import type { Child } from "../dom.js";
import { picker } from "../kit/parts.js";

/** Nothing for a game that has only one. */
export function languagePicker(offered: catalogue.Language[]): Child {
  const choices = offered.map(({ tag, name }): [string, string] => [tag, name]);
  return offered.length > 1 && picker(t("Language"), choices, languageTag(), switchTo);
}
