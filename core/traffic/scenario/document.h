#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"

namespace evictlab {

// A JSON value that remembers its line, so that an error can point at it.
struct JsonNode {
  enum class Kind : uint8_t { kNull, kBoolean, kNumber, kString, kArray, kObject };

  Kind kind = Kind::kNull;
  int line = 0;
  std::string name;  // Of the field that holds it.
  std::string text;  // A string's contents, or any other scalar as it was spelt.
  double number = 0;
  std::vector<JsonNode> children;

  bool is(Kind other) const { return kind == other; }
  // Fields are matched in any letter case, and with "_" for "-".
  const JsonNode* Find(std::string_view field) const;
  JsonNode* Find(std::string_view field);
  void Erase(std::string_view field);
  // Replaces the field of that name, or adds it.
  void Put(const JsonNode& field);
};

bool SameWord(std::string_view a, std::string_view b);

// Comments are allowed. Throws InputError naming the file and line.
JsonNode ParseDocument(std::string_view text, std::string_view file_name);

// Indented, with whatever fits on one line kept there.
std::string WriteDocument(const JsonNode& root);

}  // namespace evictlab
