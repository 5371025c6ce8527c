#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace evictlab {

inline constexpr int64_t kNsPerUs = 1'000;
inline constexpr int64_t kNsPerMs = 1'000'000;
inline constexpr int64_t kNsPerSecond = 1'000'000'000;
inline constexpr int64_t kUsPerMs = 1'000;
inline constexpr int64_t kUsPerSecond = 1'000'000;
inline constexpr int64_t kMsPerSecond = 1'000;

// Digits with an optional minus sign, and nothing else.
std::optional<int64_t> ParseInteger(std::string_view text);
// As in redis.conf: "100", "12mb" (2^20) or "12m" (10^6), in any case, with no fraction.
std::optional<int64_t> ParseBytes(std::string_view text);
// "250ms", "1.5s", "1h30m"; the units are ns, us, ms, s, m (or min), h, d and w. A bare number
// counts `bare_unit_ns`.
std::optional<int64_t> ParseDurationNs(std::string_view text, int64_t bare_unit_ns = kNsPerSecond);

// For people: rounded, and the same in both languages.
std::string FormatCount(int64_t count);                        // 12,345
std::string FormatFixed(double value, int decimals);           // 3.14
std::string FormatPercent(double fraction, int decimals = 1);  // 82.6%
std::string FormatBytes(int64_t bytes);                        // 11.4 MB, in powers of 1,024
std::string FormatDurationNs(int64_t ns);                      // 25 ms
inline std::string FormatDurationUs(int64_t us) { return FormatDurationNs(us * kNsPerUs); }
inline std::string FormatDurationMs(int64_t ms) { return FormatDurationNs(ms * kNsPerMs); }

// For files and flags: exact, and read back by the parsers above.
std::string SpellBytes(int64_t bytes);    // 12mb
std::string SpellDurationNs(int64_t ns);  // 25ms

}  // namespace evictlab
