#include "traffic/key_catalog.h"

#include <algorithm>
#include <limits>

#include "base/error.h"
#include "base/units.h"
#include "phrases/scenario.h"

namespace evictlab {
namespace {

// A family's array may have this many entries, or this many for each key used.
constexpr size_t kFreeLowIds = 4'096;
constexpr size_t kLowIdsPerKey = 8;

constexpr size_t kDbBytes = 2;

std::string Qualified(std::string_view name, uint16_t db) {
  return std::string{static_cast<char>(db >> 8), static_cast<char>(db & 0xFF)}.append(name);
}

std::string Numbered(const KeyCatalog::Family& family, uint32_t index) {
  const std::string number = std::to_string(uint64_t{index} + 1);
  const size_t width = std::max(number.size(), static_cast<size_t>(family.digits));
  return family.prefix + std::string(width - number.size(), '0') + number;
}

}  // namespace

KeyCatalog::FamilyId KeyCatalog::AddFamily(Family family) {
  const KeyClass key_class = InternClass(family.class_name);
  families_.push_back({std::move(family), key_class});
  return static_cast<FamilyId>(families_.size() - 1);
}

KeyId KeyCatalog::Intern(std::string_view name, uint16_t db) {
  if (const auto member = FamilyMember(name, db)) return Intern(member->first, member->second);
  std::string qualified = Qualified(name, db);
  if (const auto known = named_.find(qualified); known != named_.end()) return known->second;
  const KeyId id = NewId(kNoFamily, static_cast<uint32_t>(named_.size()));
  other_class_ = InternClass(kOtherClass);
  named_.emplace(std::move(qualified), id);
  return id;
}

KeyId KeyCatalog::InternRare(FamilyId family, uint32_t index) {
  Members& members = families_[family];
  const size_t wanted = std::max(kFreeLowIds, 2 * members.low_ids.size());
  const bool can_grow = wanted <= std::max(kFreeLowIds, kLowIdsPerKey * members.count);
  if (index >= members.low_ids.size() && index < wanted && can_grow) {
    members.low_ids.resize(wanted, kNoId);
    std::erase_if(members.high_ids, [&](const auto& entry) {
      if (entry.first >= wanted) return false;
      members.low_ids[entry.first] = entry.second;
      return true;
    });
  }
  KeyId& id = index < members.low_ids.size()
                  ? members.low_ids[index]
                  : members.high_ids.try_emplace(index, kNoId).first->second;
  if (id == kNoId) {
    id = NewId(family, index);
    ++members.count;
  }
  return id;
}

KeyId KeyCatalog::NewId(FamilyId family, uint32_t index) {
  if (size() == kMaxKeys) Refuse(phrases::kScenarioKeysRanOut, kMaxKeys);
  family_of_.push_back(family);
  index_of_.push_back(index);
  return static_cast<KeyId>(size() - 1);
}

KeyClass KeyCatalog::InternClass(std::string_view name) {
  const auto position = std::ranges::find(class_names_, name) - class_names_.begin();
  if (position == std::ssize(class_names_)) class_names_.emplace_back(name);
  return static_cast<KeyClass>(position);
}

std::optional<std::pair<KeyCatalog::FamilyId, uint32_t>> KeyCatalog::FamilyMember(
    std::string_view name, uint16_t db) const {
  for (size_t i = 0; i < families_.size(); ++i) {
    const Family& family = families_[i];
    if (family.db != db || !name.starts_with(family.prefix)) continue;
    const int64_t number = ParseInteger(name.substr(family.prefix.size())).value_or(0);
    if (number < 1 || number > std::numeric_limits<uint32_t>::max()) continue;
    const auto index = static_cast<uint32_t>(number - 1);
    if (Numbered(family, index) == name) return std::pair{static_cast<FamilyId>(i), index};
  }
  return std::nullopt;
}

KeyClass KeyCatalog::ClassOf(KeyId key) const {
  return family_of_[key] == kNoFamily ? other_class_ : ClassOfFamily(family_of_[key]);
}

int64_t KeyCatalog::MemoryBytes() const {
  constexpr size_t kHighIdBytes = 20;
  constexpr size_t kNamedBytes = 80;
  size_t bytes = size() * (sizeof(FamilyId) + sizeof(uint32_t)) + named_.size() * kNamedBytes;
  for (const Members& members : families_) {
    bytes += members.low_ids.size() * sizeof(KeyId) + members.high_ids.size() * kHighIdBytes;
  }
  return static_cast<int64_t>(bytes);
}

std::string KeyCatalog::NameOf(KeyId key) const {
  if (family_of_[key] == kNoFamily) return named_.values()[index_of_[key]].first.substr(kDbBytes);
  return Numbered(families_[family_of_[key]], index_of_[key]);
}

std::optional<KeyId> KeyCatalog::Find(std::string_view name, uint16_t db) const {
  KeyId id = kNoId;
  if (const auto member = FamilyMember(name, db)) {
    const Members& members = families_[member->first];
    if (member->second < members.low_ids.size()) {
      id = members.low_ids[member->second];
    } else if (const auto high = members.high_ids.find(member->second);
               high != members.high_ids.end()) {
      id = high->second;
    }
  } else if (const auto known = named_.find(Qualified(name, db)); known != named_.end()) {
    id = known->second;
  }
  return id == kNoId ? std::nullopt : std::optional(id);
}

}  // namespace evictlab
