import type { Language } from "../engine/types.ts";

export const LANGUAGES: readonly Language[] = ["en", "zh"];

export function languageOf(tag: string | null | undefined): Language {
  return /^zh\b/i.test(tag ?? "") ? "zh" : "en";
}

/** Pairs English words with Chinese ones. A missing or spare entry fails the type check. */
export function translated<Words>(en: Words, zh: NoInfer<Words>): Record<Language, Words> {
  return { en, zh };
}
