#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace evictlab {

// Splits a line as redis-cli does: blanks separate, "…" takes backslash escapes, and '…' takes only
// \'. Empty if a quote is left open or text follows a closing one.
std::optional<std::vector<std::string>> SplitWords(std::string_view line);

// In double quotes, with the escapes that SplitWords reads.
std::string Quote(std::string_view bytes);

std::string Uppercase(std::string_view text);

// Redis's integers have one spelling each: no "+1", "01" or "-0".
std::optional<int64_t> ParseCanonicalInteger(std::string_view text);

// The patterns of KEYS: *, ?, [a-c], [^a] and \x.
bool MatchesGlob(std::string_view pattern, std::string_view text);

}  // namespace evictlab
