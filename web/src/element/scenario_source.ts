import { FigureError } from "./errors.ts";

// Four times what the engine accepts, so that the refusal of a large file is the engine's own.
const MOST_BYTES = 4 << 20;

// "tutorial/x" is a built-in name, and JSON starts with a brace.
const isUrl = (scenario: string): boolean =>
  !scenario.startsWith("{") && /\.json\b|^[./]|^[a-z]+:\/\/|^(blob|data):/i.test(scenario);

/** What `createLab` takes for the `scenario` attribute: a URL is replaced by the text it serves. */
export async function resolveScenario(scenario: string | undefined): Promise<string | undefined> {
  if (scenario === undefined || !isUrl(scenario)) return scenario;
  try {
    const response = await fetch(scenario);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const file = await response.blob();
    if (file.size > MOST_BYTES) throw new Error("> 4 MiB");
    return await file.text();
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    throw new FigureError({
      en: `The scenario ${scenario} could not be loaded (${cause}).`,
      zh: `无法加载场景 ${scenario}（${cause}）。`,
    });
  }
}
