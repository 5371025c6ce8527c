#include "option_values.h"

#include <cmath>
#include <cstdlib>

#include "base/text.h"
#include "base/units.h"
#include "command.h"

namespace evictlab {
namespace {

[[noreturn]] void RefuseValue(std::string_view flag, const std::string& wanted,
                              const std::string& text) {
  RefuseUsage(std::string(flag) + " takes " + wanted + ", not “" + Printable(text) + "”.");
}

}  // namespace

int64_t IntegerOption(std::string_view flag, const std::string& text, int64_t min, int64_t max) {
  const std::optional<int64_t> value = ParseInteger(text);
  if (!value || *value < min || *value > max) {
    RefuseValue(flag, "a whole number from " + FormatCount(min) + " to " + FormatCount(max), text);
  }
  return *value;
}

double PositiveOption(std::string_view flag, const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (*end != '\0' || !std::isfinite(value) || value <= 0)
    RefuseValue(flag, "a number above zero", text);
  return value;
}

int64_t BytesOption(std::string_view flag, const std::string& text, int64_t max) {
  const std::optional<int64_t> value = ParseBytes(text);
  if (!value || *value > max)
    RefuseValue(flag, "a size such as 600 or 4kb, up to " + SpellBytes(max), text);
  return *value;
}

int64_t DurationOptionUs(std::string_view flag, const std::string& text, int64_t min_us) {
  const std::optional<int64_t> ns = ParseDurationNs(text);
  if (!ns || *ns / kNsPerUs < min_us) {
    RefuseValue(
        flag,
        std::string(min_us > 0 ? "a time above zero" : "a time") + ", such as 500ms, 50s or 2h",
        text);
  }
  return *ns / kNsPerUs;
}

}  // namespace evictlab
