#include "traffic/scenario/field.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/units.h"
#include "phrases/scenario.h"
#include "traffic/scenario/scenario.h"

namespace evictlab {
namespace {

using Kind = JsonNode::Kind;

constexpr double kLargestExactDouble = 0x1p53;

auto FindWord(std::span<const std::string_view> words, std::string_view typed) {
  return std::ranges::find_if(words, [&](std::string_view word) { return SameWord(word, typed); });
}

Message Bound(double value) {
  if (value == std::floor(value)) return FormatCount(static_cast<int64_t>(value));
  return FormatFixed(value, 3);
}

}  // namespace

void Field::Fail(Message problem) const {
  if (!path_.empty()) problem = Say(phrases::kScenarioInField, path_, std::move(problem));
  Refuse(phrases::kScenarioAtLine, Printable(file_name_, 200), std::to_string(node_->line),
         std::move(problem));
}

void Field::Expected(Message what) const {
  std::string found = Printable(node_->text, 40);
  if (node_->is(Kind::kString)) found = '"' + found + '"';
  if (node_->is(Kind::kArray)) found = "[…]";
  if (node_->is(Kind::kObject)) found = "{…}";
  Fail(Say(phrases::kScenarioExpected, std::move(what), found));
}

Field Field::Child(const JsonNode& child) const {
  std::string_view name = child.name;
  if (node_->is(Kind::kArray)) {
    const JsonNode* own_name = child.Find("name");
    if (own_name == nullptr || own_name->text.empty()) {
      return {child, file_name_,
              path_ + "[" + std::to_string(&child - node_->children.data()) + "]"};
    }
    name = own_name->text;
  }
  return {child, file_name_, (path_.empty() ? "" : path_ + ".") + Printable(name, 40)};
}

void Field::Allow(std::span<const std::string_view> names) const {
  if (!node_->is(Kind::kObject)) Expected(phrases::kScenarioAnObject);
  for (const JsonNode& child : node_->children) {
    if (FindWord(names, child.name) != names.end()) continue;
    Field(child, file_name_, path_)
        .Fail(Say(phrases::kScenarioUnknownField, Printable(child.name, 40),
                  Nearest(child.name, names)));
  }
}

std::optional<Field> Field::Find(std::string_view name) const {
  const JsonNode* child = node_->Find(name);
  if (child == nullptr || child->is(Kind::kNull)) return std::nullopt;
  return Child(*child);
}

Field Field::Need(std::string_view name) const {
  std::optional<Field> field = Find(name);
  if (!field) Fail(Say(phrases::kScenarioMissingField, name));
  return *std::move(field);
}

std::vector<Field> Field::Members(size_t most) const {
  if (!node_->is(Kind::kObject)) Expected(phrases::kScenarioAnObject);
  return Children(most);
}

std::vector<Field> Field::Items(size_t most) const {
  if (!node_->is(Kind::kArray)) Expected(phrases::kScenarioAList);
  return Children(most);
}

std::vector<Field> Field::Children(size_t most) const {
  if (node_->children.size() > most) Fail(Say(phrases::kScenarioTooMany, most));
  std::vector<Field> fields;
  fields.reserve(node_->children.size());
  for (const JsonNode& child : node_->children) fields.push_back(Child(child));
  return fields;
}

std::string Field::Text(size_t most_bytes) const {
  if (!node_->is(Kind::kString) || node_->text.size() > most_bytes) {
    Expected(Say(phrases::kScenarioSomeText, most_bytes));
  }
  return node_->text;
}

std::string Field::Spelling() const {
  if (node_->is(Kind::kBoolean)) return node_->text == "true" ? "yes" : "no";
  if (node_->is(Kind::kArray) || node_->is(Kind::kObject)) Expected(phrases::kScenarioAValue);
  const std::optional<int64_t> whole = WholeNumber();
  return whole ? std::to_string(*whole) : std::string(Trim(node_->text));
}

size_t Field::OneOf(std::span<const std::string_view> words) const {
  if (!node_->is(Kind::kString)) Expected(Say(phrases::kScenarioOneOf, Join(words, ", ")));
  const auto found = FindWord(words, Trim(node_->text));
  if (found == words.end()) {
    Fail(Say(phrases::kScenarioUnknownWord, Printable(node_->text, 40), Nearest(node_->text, words),
             Join(words, ", ")));
  }
  return static_cast<size_t>(found - words.begin());
}

std::optional<int64_t> Field::WholeNumber() const {
  if (const std::optional<int64_t> spelt = ParseInteger(Trim(node_->text))) return spelt;
  const double number = node_->number;  // Such as 1e6.
  if (node_->is(Kind::kNumber) && number == std::floor(number) &&
      std::abs(number) <= kLargestExactDouble) {
    return static_cast<int64_t>(number);
  }
  return std::nullopt;
}

int64_t Field::Integer(int64_t min, int64_t max) const {
  const std::optional<int64_t> value = WholeNumber();
  if (!value || *value < min || *value > max) Expected(Say(phrases::kScenarioAnInteger, min, max));
  return *value;
}

double Field::Number(double min, double max) const {
  const std::optional<int64_t> whole = WholeNumber();
  const double value = whole ? static_cast<double>(*whole) : node_->number;
  if ((!whole && !node_->is(Kind::kNumber)) || value < min || value > max) {
    Expected(Say(phrases::kScenarioANumber, Bound(min), Bound(max)));
  }
  return value;
}

int64_t Field::Bytes(int64_t max) const {
  std::string spelling = Spelling();
  std::erase(spelling, ' ');
  const std::optional<int64_t> bytes = ParseBytes(spelling);
  if (!bytes || *bytes > max) Expected(Say(phrases::kScenarioASize, SpellBytes(max)));
  return *bytes;
}

int64_t Field::DurationUs(int64_t min_us) const {
  const std::optional<int64_t> ns = ParseDurationNs(Spelling());
  if (!ns || *ns / kNsPerUs < min_us || *ns / kNsPerUs > kMaxScenarioUs) {
    Expected(Say(phrases::kScenarioADuration, SpellDurationNs(min_us * kNsPerUs),
                 SpellDurationNs(kMaxScenarioUs * kNsPerUs)));
  }
  return *ns / kNsPerUs;
}

int64_t Field::TtlMs() const {
  if (SameWord(Spelling(), "none") || ParseDurationNs(Spelling()) == 0) return 0;
  return DurationUs(kUsPerMs) / kUsPerMs;
}

}  // namespace evictlab
