#pragma once

#include <xxhash.h>

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/large_array.h"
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
  static constexpr size_t kBatch = 256;

  // A name on its way to an id. Prefetching many before interning any hides the wait for memory.
  struct Lookup {
    uint64_t fingerprint;
    std::string_view name;  // At most kMaxKeyBytes long.
  };

  static Lookup LookupOf(std::string_view name, uint16_t db) {
    return {Fingerprint(name, db), name};
  }
  void Prefetch(const Lookup& lookup) const { index_.Prefetch(lookup.fingerprint); }
  std::optional<KeyId> Find(const Lookup& lookup) const { return index_.Find(lookup.fingerprint); }
  KeyId Intern(const Lookup& lookup) {
    const KeyId next = size();
    const KeyId key = index_.Intern(lookup.fingerprint);
    if (key == next) AddName(lookup.name);
    return key;
  }
  KeyId Intern(std::string_view name, uint16_t db) { return Intern(LookupOf(name, db)); }

  // The same for a batch: stage each key in turn, and then intern them all.
  void Stage(size_t position, std::string_view name, uint16_t db) {
    fingerprints_[position] = Fingerprint(name, db);
    staged_names_[position] = name;
  }
  void StageNumber(size_t position, uint64_t number) { staged_numbers_[position] = number; }
  // These set the key of the request at each position.
  void InternStaged(std::span<Request> requests);
  void InternStagedNumbers(std::span<Request> requests);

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
  KeyId InternNumber(uint64_t number);

  KeyIndex index_;
  // Each page holds the names of a fixed number of keys, each after two bytes of length.
  std::vector<std::string> pages_;
  std::string open_page_;
  std::deque<uint64_t> numbers_;
  // Many traces number their keys from 0, and such numbers need no hashing.
  LargeArray<KeyId> keys_by_low_number_;
  KeyClassifier classifier_;
  bool classifying_ = false;
  std::vector<KeyClass> classes_;

  std::array<uint64_t, kBatch> fingerprints_{};
  std::array<std::string_view, kBatch> staged_names_{};
  std::array<uint64_t, kBatch> staged_numbers_{};
  std::array<uint32_t, kBatch> not_at_home_{};
};

}  // namespace evictlab
