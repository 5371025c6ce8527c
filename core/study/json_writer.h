#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace evictlab {

// Writes JSON as it goes, so that a timeline of a million samples never exists as a tree.
class JsonWriter {
 public:
  enum Layout : uint8_t { kIndented, kOneLine };  // kOneLine holds for everything inside, too.

  JsonWriter& BeginObject(Layout layout = kIndented) { return Begin('{', '}', layout); }
  JsonWriter& BeginArray(Layout layout = kIndented) { return Begin('[', ']', layout); }
  JsonWriter& End();

  JsonWriter& Key(std::string_view name);
  // `text` is valid UTF-8: pass users' bytes through Printable().
  JsonWriter& Value(std::string_view text);
  JsonWriter& Value(const char* text) { return Value(std::string_view(text)); }
  JsonWriter& Value(bool truth) { return Raw(truth ? "true" : "false"); }
  JsonWriter& Value(double number);  // Finite. See SpellDecimal.
  template <std::integral Integer>
  JsonWriter& Value(Integer number) {
    return Raw(std::to_string(number));
  }
  JsonWriter& Null() { return Raw("null"); }

  template <typename T>
  JsonWriter& Field(std::string_view name, const T& value) {
    return Key(name).Value(value);
  }

  // Everything written, and a final newline.
  std::string Take();

 private:
  struct Level {
    char closer;
    Layout layout;
    bool empty = true;
  };

  JsonWriter& Begin(char opener, char closer, Layout layout);
  JsonWriter& Raw(std::string_view text);
  void BreakLine();

  std::string text_;
  std::vector<Level> levels_;
  bool after_key_ = false;
};

// Rounded to nine decimals, with no trailing zeros and no exponent: 0.826, 5.
std::string SpellDecimal(double number);

}  // namespace evictlab
