#include "traffic/scenario/document.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "phrases/scenario.h"

namespace evictlab {
namespace {

using Kind = JsonNode::Kind;

constexpr size_t kMaxDepth = 16;
constexpr size_t kMaxFields = 256;
constexpr size_t kLineWidth = 100;

struct Progress {
  int line = 1;
  int token_line = 1;  // Of the last byte read that was not white space.
};

// The parser does not say where it is, so it is given bytes that count their lines.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* position;
  Progress* progress;

  reference operator*() const { return *position; }
  bool operator==(const CountingIterator& other) const { return position == other.position; }
  CountingIterator& operator++() {
    if (*position == '\n') ++progress->line;
    if (static_cast<uint8_t>(*position) > ' ') progress->token_line = progress->line;
    ++position;
    return *this;
  }
};

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit TreeBuilder(std::string_view file_name) : file_name_(file_name) {}

  JsonNode Build(std::string_view text) {
    nlohmann::json::sax_parse(CountingIterator{text.data(), &progress_},
                              CountingIterator{text.data() + text.size(), &progress_}, this,
                              nlohmann::json::input_format_t::json, true, true);
    return std::move(root_);
  }

  bool null() override { return Add(Kind::kNull, "null"); }
  bool boolean(bool value) override { return Add(Kind::kBoolean, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override {
    return Add(Kind::kNumber, std::to_string(value), static_cast<double>(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return Add(Kind::kNumber, std::to_string(value), static_cast<double>(value));
  }
  bool number_float(number_float_t value, const string_t& spelling) override {
    return Add(Kind::kNumber, spelling, value);
  }
  bool string(string_t& value) override { return Add(Kind::kString, value); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return Open(Kind::kObject); }
  bool start_array(size_t /*size*/) override { return Open(Kind::kArray); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool key(string_t& name) override {
    if (open_.back()->children.size() == kMaxFields) {
      Fail(Say(phrases::kScenarioTooMany, kMaxFields));
    }
    if (open_.back()->Find(name) != nullptr) {
      Fail(Say(phrases::kScenarioFieldTwice, Printable(name)));
    }
    name_ = name;
    return true;
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // The library's reason follows " - ", and may go on to quote the input.
    std::string_view reason = error.what();
    reason = reason.substr(0, reason.find("; last read"));
    const size_t dash = reason.find(" - ");
    reason.remove_prefix(dash == std::string_view::npos ? reason.find(' ') + 1 : dash + 3);
    if (reason.starts_with("unexpected '}'; expected string") ||
        reason.starts_with("unexpected ']'; expected '['")) {
      Fail(Say(phrases::kScenarioTrailingComma));
    }
    Fail(Say(phrases::kScenarioNotJson, Printable(reason, 120)));
  }

 private:
  [[noreturn]] void Fail(Message problem) const {
    Refuse(phrases::kScenarioAtLine, Printable(file_name_, 200),
           std::to_string(progress_.token_line), std::move(problem));
  }

  JsonNode& Place(Kind kind) {
    JsonNode& node = open_.empty() ? root_ : open_.back()->children.emplace_back();
    node = {.kind = kind, .line = progress_.token_line, .name = std::exchange(name_, {})};
    return node;
  }
  bool Add(Kind kind, std::string text, double number = 0) {
    JsonNode& node = Place(kind);
    node.text = std::move(text);
    node.number = number;
    return true;
  }
  bool Open(Kind kind) {
    if (open_.size() == kMaxDepth) Fail(Say(phrases::kScenarioTooDeep));
    open_.push_back(&Place(kind));
    return true;
  }
  bool Close() {
    open_.pop_back();
    return true;
  }

  std::string_view file_name_;
  Progress progress_;
  JsonNode root_;
  std::vector<JsonNode*> open_;
  std::string name_;
};

std::string Quoted(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string out = "\"";
  for (const char c : text) {
    const auto byte = static_cast<uint8_t>(c);
    if (byte < ' ' || byte == 0x7F) {
      out += {'\\', 'u', '0', '0', kHex[byte >> 4], kHex[byte & 0xF]};
      continue;
    }
    if (c == '"' || c == '\\') out += '\\';
    out += c;
  }
  return out + '"';
}

std::string Label(const JsonNode& parent, const JsonNode& child) {
  return parent.is(Kind::kObject) ? Quoted(child.name) + ": " : "";
}

std::string OneLine(const JsonNode& node) {
  if (node.is(Kind::kString)) return Quoted(node.text);
  if (!node.is(Kind::kArray) && !node.is(Kind::kObject)) return node.text;
  std::string inside;
  for (const JsonNode& child : node.children) {
    inside += (inside.empty() ? "" : ", ") + Label(node, child) + OneLine(child);
  }
  if (node.is(Kind::kArray)) return "[" + inside + "]";
  return inside.empty() ? "{}" : "{ " + inside + " }";
}

void Write(const JsonNode& node, size_t indent, size_t column, std::string& out) {
  const std::string line = OneLine(node);
  if (node.children.empty() || (indent > 0 && column + line.size() < kLineWidth)) {
    out += line;
    return;
  }
  out += line.front();
  for (const JsonNode& child : node.children) {
    const std::string start = std::string(indent + 2, ' ') + Label(node, child);
    out += (&child == node.children.data() ? "\n" : ",\n") + start;
    Write(child, indent + 2, start.size(), out);
  }
  out += "\n" + std::string(indent, ' ') + line.back();
}

}  // namespace

bool SameWord(std::string_view a, std::string_view b) {
  const auto fold = [](char c) {
    if (c == '_') return '-';
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  };
  return std::ranges::equal(a, b, {}, fold, fold);
}

const JsonNode* JsonNode::Find(std::string_view field) const {
  const auto found = std::ranges::find_if(
      children, [&](const JsonNode& child) { return SameWord(child.name, field); });
  return found == children.end() ? nullptr : &*found;
}

JsonNode* JsonNode::Find(std::string_view field) {
  const JsonNode* found = std::as_const(*this).Find(field);
  return found == nullptr ? nullptr : &children[static_cast<size_t>(found - children.data())];
}

void JsonNode::Erase(std::string_view field) {
  std::erase_if(children, [&](const JsonNode& child) { return SameWord(child.name, field); });
}

void JsonNode::Put(const JsonNode& field) {
  if (JsonNode* old = Find(field.name)) {
    *old = field;
  } else {
    children.push_back(field);
  }
}

JsonNode ParseDocument(std::string_view text, std::string_view file_name) {
  return TreeBuilder(file_name).Build(text);
}

std::string WriteDocument(const JsonNode& root) {
  std::string out;
  Write(root, 0, 0, out);
  return out + "\n";
}

}  // namespace evictlab
