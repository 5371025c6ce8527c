#include <doctest/doctest.h>

#include <fstream>
#include <set>
#include <sstream>

#include "traffic/scenario/builtin.h"
#include "traffic/scenario/document.h"
#include "traffic/scenario/scenario.h"
#include "traffic/scenario/vocabulary.h"

namespace evictlab {
namespace {

using Words = std::set<std::string_view>;

std::string Contents(const char* path) {
  std::stringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

// Steps are field names, or single digits for places in a list.
const JsonNode& At(const JsonNode& root, std::initializer_list<std::string_view> steps) {
  const JsonNode* node = &root;
  for (const std::string_view step : steps) {
    node = step.size() == 1 ? &node->children.at(step[0] - '0') : node->Find(step);
    REQUIRE(node != nullptr);
  }
  return *node;
}

Words SetOf(std::span<const std::string_view> words) { return {words.begin(), words.end()}; }

Words FieldsOf(const JsonNode& object) {
  Words names;
  for (const JsonNode& field : At(object, {"properties"}).children) names.insert(field.name);
  return names;
}

Words ChoicesOf(const JsonNode& object, std::string_view field) {
  Words choices;
  for (const JsonNode& choice : At(object, {"properties", field, "enum"}).children) {
    choices.insert(choice.text);
  }
  return choices;
}

TEST_CASE("the published schema has exactly the parser's fields and words") {
  const JsonNode schema = ParseDocument(Contents("docs/scenario.schema.json"), "schema");
  const JsonNode& parts = At(schema, {"$defs"});
  CHECK(At(schema, {"properties", "format", "const"}).number == kScenarioFormat);
  CHECK(FieldsOf(schema) == SetOf(vocabulary::kScenarioFields));
  CHECK(FieldsOf(At(parts, {"wording", "anyOf", "1"})) == SetOf(vocabulary::kWordingFields));
  CHECK(FieldsOf(At(parts, {"variant"})) == SetOf(vocabulary::kVariantFields));
  CHECK(FieldsOf(At(parts, {"variant", "properties", "streams", "additionalProperties", "anyOf",
                            "0"})) == SetOf(std::span(vocabulary::kStreamFields).subspan(1)));
  for (const char* kind : {"sizes", "ttls"}) {
    CHECK(FieldsOf(At(parts, {kind, "anyOf", "1"})) == SetOf(vocabulary::kRangeFields));
    CHECK(FieldsOf(At(parts, {kind, "anyOf", "2", "items", "anyOf", "1"})) ==
          SetOf(vocabulary::kChoiceFields));
  }
  const JsonNode& stream = At(parts, {"stream"});
  CHECK(FieldsOf(stream) == SetOf(vocabulary::kStreamFields));
  CHECK(ChoicesOf(stream, "pattern") == SetOf(vocabulary::kPatterns));
  CHECK(ChoicesOf(stream, "arrivals") == SetOf(vocabulary::kArrivals));
  CHECK(ChoicesOf(stream, "op") ==
        SetOf(std::span(vocabulary::kActionNames).first(vocabulary::kKeyActionCount)));
  CHECK(FieldsOf(At(parts, {"event"})) == SetOf(vocabulary::kEventFields));
  CHECK(ChoicesOf(At(parts, {"event"}), "do") == SetOf(vocabulary::kActionNames));

  Words settings;
  for (const SettingInfo& info : AllSettings()) {
    settings.insert(info.name);
    if (info.unit != SettingUnit::kChoice) continue;
    CHECK(ChoicesOf(At(parts, {"settings"}), info.name) == SetOf(info.choices));
  }
  CHECK(FieldsOf(At(parts, {"settings"})) == settings);
}

TEST_CASE("the manual's example is a scenario, and the manual names every field and built-in") {
  const std::string manual = Contents("docs/scenarios.md");
  const size_t start = manual.find('{', manual.find("```json"));
  const std::string example = manual.substr(start, manual.find("```", start) - start);
  CHECK(ParseScenario(example, "scenarios.md", "jitter").streams.at(0).jitter_ms == 30'000);

  std::vector<std::string_view> words = BuiltinScenarioNames();
  for (const std::span<const std::string_view> list :
       std::initializer_list<std::span<const std::string_view>>{
           vocabulary::kScenarioFields, vocabulary::kStreamFields, vocabulary::kEventFields,
           vocabulary::kPatterns, vocabulary::kActionNames}) {
    words.insert(words.end(), list.begin(), list.end());
  }
  for (const std::string_view word : words) {
    const std::string quoted = "`" + std::string(word) + "`";
    CAPTURE(quoted);
    CHECK(manual.find(quoted) != std::string::npos);
  }
}

}  // namespace
}  // namespace evictlab
