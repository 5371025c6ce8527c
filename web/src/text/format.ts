// Numbers are spelt alike in both languages, as redis-cli and INFO's readers know them.

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export const formatCount = (count: number): string => WHOLE.format(count);

const rough = (value: number): string => (Math.abs(value) < 100 ? ROUGH : WHOLE).format(value);

export const formatRate = (perSecond: number): string => `${rough(perSecond)}/s`;

export const formatPercent = (share: number): string =>
  Number.isNaN(share) ? "–" : `${(share * 100).toFixed(1)}%`;

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${rough(bytes / 1024 ** power)} ${["B", "KB", "MB", "GB"][power]}`;
}

export function formatSeconds(seconds: number): string {
  if (seconds === 0) return "0 s";
  if (seconds < 1e-3) return `${rough(seconds * 1e6)} µs`;
  if (seconds < 1) return `${rough(seconds * 1e3)} ms`;
  if (seconds < 120) return `${rough(seconds)} s`;
  return seconds < 7200 ? `${rough(seconds / 60)} min` : `${rough(seconds / 3600)} h`;
}

export const formatMs = (ms: number): string => (ms === 0 ? "0 ms" : formatSeconds(ms / 1000));

/** "1:05.2", or "2:01:05.2" past an hour. */
export function formatClock(seconds: number, decimals = 0): string {
  const whole = Math.floor(seconds + 1e-7);
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, "0");
  const minutes =
    whole < 3600 ? Math.floor(whole / 60) : `${Math.floor(whole / 3600)}:${two(whole / 60)}`;
  const fraction = Math.max(0, seconds - whole)
    .toFixed(6)
    .slice(1, decimals + 2);
  return `${minutes}:${two(whole)}${decimals > 0 ? fraction : ""}`;
}

/** Picks the unit from a figure's name, as in `stale_bytes` or `expiry_lag_ms.p50`. */
export function formatterFor(name: string): (value: number) => string {
  if (/ratio$|cpu$/.test(name)) return formatPercent;
  if (/memory$|bytes$/.test(name)) return formatBytes;
  return /_ms(?!\.count)/.test(name) ? formatMs : formatCount;
}
