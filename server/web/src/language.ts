import { IntlMessageFormat } from "intl-messageformat";
import { type catalogue, fetchDictionary } from "passerby-client";

const storageKey = "passerby.language";

/** The page is built in one language, and loaded again for another. */
const page = { tag: "en", dictionary: new Map<string, string>() };

/** The player's choice, or else the browser's, or else the game's own. */
export function chooseAmong(offered: catalogue.Language[]): catalogue.Language | undefined {
  const inFull = (tag: string): Intl.Locale => new Intl.Locale(tag).maximize();
  const wishes = navigator.languages.flatMap((wish) => {
    const { language, script, region } = inFull(wish);
    const kin = offered.filter(({ tag }) => inFull(tag).language === language);
    const legible = kin.filter(({ tag }) => inFull(tag).script === script);
    return legible.find(({ tag }) => inFull(tag).region === region) ?? legible[0] ?? kin[0] ?? [];
  });
  return offered.find(({ tag }) => tag === localStorage.getItem(storageKey)) ?? wishes[0] ?? offered[0];
}

export async function speak(language: catalogue.Language, root: URL): Promise<void> {
  page.dictionary = await fetchDictionary(root, language);
  page.tag = document.documentElement.lang = language.tag;
}

export function switchTo(tag: string): void {
  localStorage.setItem(storageKey, tag);
  location.reload();
}

export function languageTag(): string {
  return page.tag;
}

/** A line in the player's language. The build gives translators each literal that is passed to this. */
export function t(source: string, values: Record<string, string | number> = {}): string {
  const translation = page.dictionary.get(source);
  try {
    if (translation) return `${new IntlMessageFormat(translation, page.tag, {}, { ignoreTag: true }).format(values)}`;
  } catch (error) {
    console.warn(`the translation of "${source}" cannot be used`, error);
  }
  return source.replace(/\{(\w+)\}/g, (_, name: string) => `${values[name]}`);
}

/** The same for a text of the catalogue, whose braces are only braces. */
export function translated(text: string): string {
  const source = text.replaceAll("{", "'{'");
  return page.dictionary.has(source) ? t(source) : text;
}

/** For what has only a key: "max_hp" as "Max hp". */
export function titleOf(key: string): string {
  const [first = "", ...rest] = key;
  return translated(first.toUpperCase() + rest.join("").replaceAll("_", " "));
}

/** A name that a player chose, set apart so that its direction does not reorder the line that it goes into. */
export function isolated(name: string): string {
  return /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}]/u.test(name)
    ? `\u2068${name}\u2069`
    : name;
}
