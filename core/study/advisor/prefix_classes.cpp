#include "study/advisor/prefix_classes.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/error.h"
#include "phrases/advisor.h"

namespace evictlab {

PrefixClasses::PrefixClasses(Source& source, std::vector<std::string> prefixes)
    : source_(source), prefixes_(std::move(prefixes)) {
  if (prefixes_.size() > kMaxPrefixes) Refuse(phrases::kTooManyPrefixes, kMaxPrefixes);
  // Classes are shown as patterns, so people give them back with the star.
  for (std::string& prefix : prefixes_) {
    if (prefix.ends_with('*')) prefix.pop_back();
  }
}

size_t PrefixClasses::Read(std::span<Request> out) {
  const size_t count = source_.Read(out);
  if (prefixes_.empty()) return count;
  for (Request& request : out.first(count)) {
    if (!NamesKey(request.op)) {
      request.key_class = 0;
      continue;
    }
    if (request.key >= key_class_.size()) key_class_.resize(request.key + 1, kUnclassified);
    KeyClass& key_class = key_class_[request.key];
    if (key_class == kUnclassified) key_class = Classify(request);
    request.key_class = key_class;
  }
  return count;
}

KeyClass PrefixClasses::Classify(const Request& request) {
  const std::string name = NameOf(request.key);
  Part part{.whole = request.key_class, .prefixes = 0};
  for (size_t i = 0; i < prefixes_.size(); ++i) {
    if (name.starts_with(prefixes_[i])) part.prefixes |= uint64_t{1} << i;
  }
  const auto found = std::ranges::find(parts_, part);
  if (found != parts_.end()) return static_cast<KeyClass>(found - parts_.begin());
  if (parts_.size() < kUnclassified) {
    parts_.push_back(part);
  } else {
    parts_.back().prefixes |= part.prefixes;
  }
  return static_cast<KeyClass>(parts_.size() - 1);
}

std::vector<std::string> PrefixClasses::ClassNames() const {
  std::vector<std::string> wholes = source_.names().ClassNames();
  if (prefixes_.empty()) return wholes;
  std::vector<std::string> names;
  for (const Part& part : parts_) {
    const bool split = std::ranges::count(parts_, part.whole, &Part::whole) > 1;
    const bool by_prefix = split && part.prefixes != 0;
    names.push_back(by_prefix ? prefixes_[std::bit_width(part.prefixes) - 1] + "*"
                              : wholes[part.whole]);
  }
  return names;
}

std::vector<std::optional<bool>> PrefixClasses::RefillsByClass(
    std::span<const RefillRule> rules) const {
  std::vector<std::optional<bool>> refills(parts_.size());
  for (size_t key_class = 0; key_class < parts_.size(); ++key_class) {
    size_t longest = 0;
    for (size_t i = 0; i < rules.size(); ++i) {
      if (!Matches(key_class, i) || prefixes_[i].size() < longest) continue;
      longest = prefixes_[i].size();
      refills[key_class] = rules[i].refills;
    }
  }
  return refills;
}

std::vector<std::string> PrefixesOf(std::span<const RefillRule> rules) {
  std::vector<std::string> prefixes;
  for (const RefillRule& rule : rules) prefixes.push_back(rule.prefix);
  return prefixes;
}

}  // namespace evictlab
