#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "study/advisor/evidence.h"
#include "traffic/source.h"

namespace evictlab {

// Passes a source on with its key classes split where needed, so that the keys of a class either
// all begin with a given prefix or none does. What users say of a prefix then holds for classes.
class PrefixClasses final : public Source, public KeyNames {
 public:
  // Throws InputError for more than kMaxPrefixes.
  PrefixClasses(Source& source, std::vector<std::string> prefixes);
  // Numbers the classes as `like` has.
  PrefixClasses(Source& source, const PrefixClasses& like)
      : source_(source), prefixes_(like.prefixes_), parts_(like.parts_) {}

  static constexpr size_t kMaxPrefixes = 64;

  size_t Read(std::span<Request> out) override;
  const KeyNames& names() const override { return *this; }
  int64_t start_us() const override { return source_.start_us(); }

  std::string NameOf(KeyId key) const override { return source_.names().NameOf(key); }
  std::optional<KeyId> Find(std::string_view name, uint16_t db) const override {
    return source_.names().Find(name, db);
  }
  std::vector<std::string> ClassNames() const override;

  // Whether the keys of the class begin with prefix number `prefix`.
  bool Matches(size_t key_class, size_t prefix) const {
    return key_class < parts_.size() && (parts_[key_class].prefixes >> prefix & 1U) != 0;
  }
  // For rules whose prefixes are the first of this object's. The longest prefix decides.
  std::vector<std::optional<bool>> RefillsByClass(std::span<const RefillRule> rules) const;

 private:
  struct Part {
    KeyClass whole;
    uint64_t prefixes;  // A bit for each.

    bool operator==(const Part&) const = default;
  };
  static constexpr KeyClass kUnclassified = 255;

  KeyClass Classify(const Request& request);

  Source& source_;
  std::vector<std::string> prefixes_;
  std::vector<Part> parts_;          // By new class.
  std::vector<KeyClass> key_class_;  // By KeyId.
};

std::vector<std::string> PrefixesOf(std::span<const RefillRule> rules);

}  // namespace evictlab
