import type { Text } from "../engine/types.ts";

/** A mistake in a figure's attributes or surroundings, worded for its author. */
export class FigureError extends Error {
  readonly text: Text;

  constructor(text: Text) {
    super(text.en);
    this.text = text;
  }
}

export function badAttribute(name: string, value: string, expected: Text): FigureError {
  return new FigureError({
    en: `${name}: “${value}” is not ${expected.en}.`,
    zh: `${name}：“${value}”不是${expected.zh}。`,
  });
}

export function oneOf<Choice extends string>(
  name: string,
  value: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((known) => known === value.toLowerCase());
  if (choice !== undefined) return choice;
  const list = choices.join(", ");
  throw badAttribute(name, value, { en: `one of ${list}`, zh: `可选值之一（${list}）` });
}

/** The engine's errors carry both languages too. */
export function textOf(error: unknown): Text {
  if (error instanceof Error && "text" in error) return error.text as Text;
  return { en: String(error), zh: String(error) };
}
