#pragma once

#include <xxhash.h>

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "traffic/source.h"
#include "traffic/trace/key_classifier.h"
#include "traffic/trace/key_index.h"

namespace evictlab {

// The keys of one trace: their ids, names and classes. A trace names all its keys by text, or all
// by number.
//
// Two names are the same key if their 64-bit hashes are equal. Among ten million keys, the chance
// that any two are confused is three in a million. Numbers are never confused.
class KeyTable final : public KeyNames {
 public:
  // A name on its way to an id. Looking at many before interning any hides the wait for memory.
  struct Lookup {
    uint64_t fingerprint;
    std::string_view name;  // At most kMaxKeyBytes long.
  };

  Lookup LookAhead(std::string_view name, uint16_t db) const {
    const uint64_t fingerprint = Fingerprint(name, db);
    index_.Prefetch(fingerprint);
    return {fingerprint, name};
  }
  KeyId Intern(const Lookup& lookup) {
    const KeyId next = size();
    const KeyId key = index_.Intern(lookup.fingerprint);
    if (key == next) AddName(lookup.name);
    return key;
  }
  KeyId Intern(std::string_view name, uint16_t db) { return Intern({Fingerprint(name, db), name}); }

  uint64_t LookAhead(uint64_t number) const {
    const uint64_t fingerprint = Mix(number);
    index_.Prefetch(fingerprint);
    return fingerprint;
  }
  KeyId InternNumber(uint64_t fingerprint, uint64_t number) {
    const KeyId next = size();
    const KeyId key = index_.Intern(fingerprint);
    if (key == next) numbers_.push_back(number);
    return key;
  }

  KeyId size() const { return index_.size(); }

  // Call once, with how many keys to learn the classes from. SetClasses works from then on.
  void LearnClasses(KeyId sample_size);
  void SetClasses(std::span<Request> requests) const;

  std::string NameOf(KeyId key) const override;
  std::optional<KeyId> Find(std::string_view name, uint16_t db) const override;
  std::vector<std::string> ClassNames() const override { return classifier_.class_names(); }

 private:
  static uint64_t Fingerprint(std::string_view name, uint16_t db) {
    return XXH3_64bits(name.data(), name.size()) + (db * 0x9E3779B97F4A7C15);
  }
  void AddName(std::string_view name);

  KeyIndex index_;
  // Each page holds the names of a fixed number of keys, each after two bytes of length.
  std::vector<std::string> pages_;
  std::string open_page_;
  std::deque<uint64_t> numbers_;
  KeyClassifier classifier_;
  bool classifying_ = false;
  std::vector<KeyClass> classes_;
};

}  // namespace evictlab
