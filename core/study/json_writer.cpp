#include "study/json_writer.h"

#include <cmath>
#include <utility>

#include "base/units.h"

namespace evictlab {

JsonWriter& JsonWriter::Begin(char opener, char closer, Layout layout) {
  Raw({&opener, 1});
  const bool inside_one_line = !levels_.empty() && levels_.back().layout == kOneLine;
  levels_.push_back({.closer = closer, .layout = inside_one_line ? kOneLine : layout});
  return *this;
}

JsonWriter& JsonWriter::End() {
  const Level level = levels_.back();
  levels_.pop_back();
  if (level.layout == kIndented && !level.empty) BreakLine();
  text_ += level.closer;
  return *this;
}

JsonWriter& JsonWriter::Key(std::string_view name) {
  Value(name);
  text_ += ": ";
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::Value(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  Raw("\"");
  for (const char c : text) {
    const auto byte = static_cast<uint8_t>(c);
    if (byte < 0x20) {
      text_ += {'\\', 'u', '0', '0', kHex[byte >> 4], kHex[byte & 15]};
      continue;
    }
    if (c == '"' || c == '\\') text_ += '\\';
    text_ += c;
  }
  text_ += '"';
  return *this;
}

JsonWriter& JsonWriter::Value(double number) { return Raw(SpellDecimal(number)); }

std::string JsonWriter::Take() {
  text_ += '\n';
  return std::exchange(text_, {});
}

JsonWriter& JsonWriter::Raw(std::string_view text) {
  if (!std::exchange(after_key_, false) && !levels_.empty()) {
    Level& level = levels_.back();
    if (!std::exchange(level.empty, false)) text_ += level.layout == kOneLine ? ", " : ",";
    if (level.layout == kIndented) BreakLine();
  }
  text_ += text;
  return *this;
}

void JsonWriter::BreakLine() {
  text_ += '\n';
  text_.append(2 * levels_.size(), ' ');
}

std::string SpellDecimal(double number) {
  // A double holds about 15 digits; more decimals than that would be noise.
  int decimals = 9;
  for (double size = std::abs(number); size >= 1e6 && decimals > 0; size /= 10) --decimals;
  std::string text = FormatFixed(number, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace evictlab
