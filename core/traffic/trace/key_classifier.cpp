#include "traffic/trace/key_classifier.h"

#include <xxhash.h>

#include <algorithm>
#include <utility>

#include "traffic/trace/scan.h"

namespace evictlab {
namespace {

constexpr int kMaxSegments = 8;
constexpr size_t kMaxWordBytes = 40;
constexpr size_t kMaxWords = 1 << 16;
constexpr size_t kMaxNodes = 1 << 10;
// A place with more different segments than this holds ids, among which a word must stand out.
constexpr int64_t kMaxVocabulary = 24;

bool IsLower(char c) { return c >= 'a' && c <= 'z'; }
bool IsUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool IsLetter(char c) { return IsLower(c) || IsUpper(c); }
bool IsOneOf(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

bool IsJoint(char c) { return IsOneOf(c, "_-#="); }

// Random tokens give themselves away by their digits, their changes of case or their consonants.
bool ReadsAsWord(std::string_view segment) {
  if (segment.size() > kMaxWordBytes) return false;
  size_t digits = 0;
  size_t humps = 0;
  int consonants = 0;
  char previous = 0;
  for (const char c : segment) {
    if (IsDigit(c)) {
      if (++digits > 2 || previous == 0) return false;
    } else if (IsLetter(c)) {
      humps += static_cast<size_t>(IsDigit(previous) || (IsUpper(c) && IsLower(previous)));
    } else if (static_cast<uint8_t>(c) < 0x80 && !IsOneOf(c, ":/|._-{}#=")) {
      return false;
    }
    consonants =
        IsLetter(c) && !IsOneOf(static_cast<char>(c | 0x20), "aeiouy") ? consonants + 1 : 0;
    if (consonants > 6) return false;
    previous = c;
  }
  return humps <= 1 + segment.size() / 8;
}

uint64_t HashOf(uint32_t node, std::string_view segment) {
  return XXH3_64bits_withSeed(segment.data(), segment.size(), node);
}

char SeparatorOf(std::string_view name) {
  for (const char separator : {':', '/', '|'}) {
    if (IsOneOf(separator, name)) return separator;
  }
  return '.';
}

// The "user" of "user42", or the "page_cache_" of "page_cache_9f3c".
std::string_view Stem(std::string_view segment) {
  size_t letters = 0;
  size_t last_joint = 0;
  for (; letters < segment.size(); ++letters) {
    const char c = segment[letters];
    if (IsLetter(c)) continue;
    if (!IsJoint(c)) break;
    // Short runs of letters between joints come about by chance in a token.
    if (letters >= last_joint + 3) last_joint = letters + 1;
  }
  const std::string_view rest = segment.substr(letters);
  const bool numbered = !rest.empty() && std::ranges::all_of(rest, IsDigit);
  return segment.substr(0, numbered ? letters : last_joint);
}

}  // namespace

// A name's way down the tree.
struct KeyClassifier::Walk {
  explicit Walk(std::string_view name) : rest(name), separator(SeparatorOf(name)) {}

  std::string_view rest;
  char separator;
  NodeId node = kRoot;
  int depth = 0;
  bool done = false;
};

// The next segment with the separators after it, or nothing for one that can only be an id.
std::string_view KeyClassifier::TakeSegment(Walk& walk) const {
  const std::string_view rest = walk.rest;
  size_t length = 0;
  while (length < rest.size() && rest[length] != walk.separator) ++length;
  const std::string_view bare = rest.substr(0, length);
  walk.done = length == rest.size() || ++walk.depth == kMaxSegments;
  while (length < rest.size() && rest[length] == walk.separator) ++length;
  walk.rest.remove_prefix(length);

  // A name with no prefix may still have a stem, and so may a prefix with an id in it.
  const std::string_view stem = walk.node == kRoot ? Stem(bare) : "";
  if (!stem.empty() &&
      (walk.done || (stem.size() >= 3 && IsDigit(bare.back())) || !ReadsAsWord(bare))) {
    walk.rest = rest.substr(stem.size());
    walk.done = false;
    return stem;
  }
  // What ends a name is its id, unless an id came just before.
  if (walk.done && !nodes_[walk.node].is_wildcard) return {};
  if (!bare.empty() && std::ranges::all_of(bare, IsDigit)) return {};
  return rest.substr(0, length);
}

// Null unless the segment is a word.
KeyClassifier::Word* KeyClassifier::Count(NodeId at, std::string_view segment) {
  Node& node = nodes_[at];
  ++node.keys;
  if (segment.empty()) return nullptr;
  const uint64_t hash = HashOf(at, segment);
  auto found = words_.find(hash);
  if (found == words_.end()) {
    ++node.variety;
    if (words_.size() == kMaxWords || !ReadsAsWord(segment)) return nullptr;
    found = words_.try_emplace(hash).first;
  }
  ++found->second.keys;
  return &found->second;
}

void KeyClassifier::Descend(Walk& walk, std::string_view segment, Word* word) {
  const NodeId at = walk.node;
  if (word != nullptr && word->node == kRoot && nodes_.size() < kMaxNodes) {
    const Node& node = nodes_[at];
    const bool among_ids = node.variety > kMaxVocabulary;
    // What comes before the first separator is a prefix, but what comes before a "-" may be chance.
    const int64_t least = at == kRoot && !IsJoint(segment.back()) ? 1 : 4;
    const int64_t needed =
        among_ids ? std::max<int64_t>(8, node.keys / (at == kRoot ? 200 : 20)) : least;
    if (word->keys >= needed) {
      std::string pattern = node.pattern;
      if (node.is_wildcard) pattern += walk.separator;
      word->node = AddNode(at, pattern.append(segment), false);
    }
  }
  if (word != nullptr && word->node != kRoot) {
    walk.node = word->node;
  } else if (!nodes_[at].is_wildcard) {
    if (nodes_[at].wildcard == kRoot) {
      const NodeId wildcard = AddNode(at, nodes_[at].pattern + '*', true);
      nodes_[at].wildcard = wildcard;
    }
    walk.node = nodes_[at].wildcard;
  }
}

KeyClassifier::NodeId KeyClassifier::AddNode(NodeId parent, std::string pattern, bool is_wildcard) {
  nodes_.push_back({.pattern = std::move(pattern), .parent = parent, .is_wildcard = is_wildcard});
  return static_cast<NodeId>(nodes_.size() - 1);
}

// The names go down the tree abreast, so that every segment is counted before any is judged.
void KeyClassifier::Learn(std::span<const std::string> names) {
  std::vector<Walk> walks(names.begin(), names.end());
  for (bool walking = true; walking;) {
    std::vector<std::pair<Walk*, std::string_view>> steps;
    for (Walk& walk : walks) {
      if (walk.done) continue;
      steps.emplace_back(&walk, TakeSegment(walk));
      Count(walk.node, steps.back().second);
    }
    for (const auto& [walk, segment] : steps) {
      const auto found = words_.find(HashOf(walk->node, segment));
      Descend(*walk, segment, found == words_.end() ? nullptr : &found->second);
    }
    walking = !steps.empty();
  }
  for (const Walk& walk : walks) learnt_.push_back(walk.node);
}

KeyClass KeyClassifier::Classify(std::string_view name) {
  if (classified_ < learnt_.size()) return ClassOf(learnt_[classified_++]);
  Walk walk(name);
  while (!walk.done) {
    const std::string_view segment = TakeSegment(walk);
    Descend(walk, segment, Count(walk.node, segment));
  }
  return ClassOf(walk.node);
}

KeyClass KeyClassifier::ClassOf(NodeId node) {
  std::optional<KeyClass>& key_class = nodes_[node].key_class;
  if (key_class) return *key_class;
  // Once the classes run out, a pattern joins the nearest wider one, and at last "*".
  std::string pattern = nodes_[node].pattern;
  auto known = std::ranges::find(class_names_, pattern);
  for (NodeId above = node;
       known == class_names_.end() && class_names_.size() + 1 >= kMaxClasses && above != kRoot;) {
    above = nodes_[above].parent;
    pattern = nodes_[above].pattern + (nodes_[above].is_wildcard ? "" : "*");
    known = std::ranges::find(class_names_, pattern);
  }
  key_class = static_cast<KeyClass>(known - class_names_.begin());
  if (known == class_names_.end()) class_names_.push_back(std::move(pattern));
  return *key_class;
}

}  // namespace evictlab
