#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "traffic/source.h"

namespace evictlab {

// Gives keys their ids, densely and in order of first use. A key is either one of a numbered
// family ("user:1", "user:2", ...), whose names are never stored, or has a name of its own.
// It is a value, and its size depends only on the keys that have been used.
class KeyCatalog final : public KeyNames {
 public:
  using FamilyId = uint8_t;

  struct Family {
    std::string prefix;
    int digits = 0;  // Shorter numbers are padded with zeros.
    uint16_t db = 0;
    std::string class_name;
  };

  // The class of the keys that belong to no family.
  static constexpr std::string_view kOtherClass = "other";

  // Call before any key is interned. Families of one class name share a KeyClass.
  FamilyId AddFamily(Family family);

  // The key's id, made now if it has none. A name that a family will use later gets the id that it
  // will have then. `name` is at most kMaxKeyBytes long. Throws InputError past kMaxKeys.
  KeyId Intern(std::string_view name, uint16_t db);
  // The same for the family's key at `index`, which is named with the number index + 1.
  KeyId Intern(FamilyId family, uint32_t index) {
    const std::vector<KeyId>& ids = families_[family].low_ids;
    if (index < ids.size() && ids[index] != kNoId) [[likely]] {
      return ids[index];
    }
    return InternRare(family, index);
  }
  // Starts fetching from memory what that call will read.
  void Prefetch(FamilyId family, uint32_t index) const {
    const std::vector<KeyId>& ids = families_[family].low_ids;
    if (index < ids.size()) __builtin_prefetch(&ids[index]);
  }

  KeyClass ClassOf(KeyId key) const;
  KeyClass ClassOfFamily(FamilyId family) const { return families_[family].key_class; }
  size_t size() const { return index_of_.size(); }
  // Roughly what a copy costs.
  int64_t MemoryBytes() const;

  std::string NameOf(KeyId key) const override;
  std::optional<KeyId> Find(std::string_view name, uint16_t db) const override;
  std::vector<std::string> ClassNames() const override { return class_names_; }

 private:
  static constexpr KeyId kNoId = 0xFFFFFFFF;
  static constexpr FamilyId kNoFamily = 0xFF;

  // Ids by index: an array as far as the indexes are well used, and a hash table beyond.
  struct Members : Family {
    KeyClass key_class = 0;
    size_t count = 0;
    std::vector<KeyId> low_ids;
    ankerl::unordered_dense::map<uint32_t, KeyId> high_ids;
  };

  KeyId InternRare(FamilyId family, uint32_t index);
  KeyId NewId(FamilyId family, uint32_t index);
  KeyClass InternClass(std::string_view name);
  std::optional<std::pair<FamilyId, uint32_t>> FamilyMember(std::string_view name,
                                                            uint16_t db) const;

  std::vector<Members> families_;
  std::vector<std::string> class_names_;
  KeyClass other_class_ = 0;
  // Keyed by the database's two bytes and then the name. Entries stay in order of insertion.
  ankerl::unordered_dense::map<std::string, KeyId> named_;
  // By KeyId. Under kNoFamily, the index is a position in named_.
  std::vector<FamilyId> family_of_;
  std::vector<uint32_t> index_of_;
};

}  // namespace evictlab
