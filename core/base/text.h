#pragma once

#include <span>
#include <string>
#include <string_view>

namespace evictlab {

// Letter case is ASCII's, as in Redis.
std::string Lowercase(std::string_view text);
bool EqualsIgnoringCase(std::string_view a, std::string_view b);
std::string_view Trim(std::string_view text);
std::string Join(std::span<const std::string_view> words, std::string_view separator);

// The candidate that the fewest typing slips turn into `typed`. `candidates` is not empty.
std::string_view Nearest(std::string_view typed, std::span<const std::string_view> candidates);

// A user's bytes as harmless text: valid UTF-8 stays; control characters, direction overrides and
// stray bytes become \xNN; past `max_characters` the rest becomes an ellipsis.
std::string Printable(std::string_view bytes, size_t max_characters = 80);

}  // namespace evictlab
