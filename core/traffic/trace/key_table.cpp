#include "traffic/trace/key_table.h"

#include <algorithm>
#include <bit>
#include <charconv>

#include "base/random.h"
#include "traffic/trace/scan.h"

namespace evictlab {
namespace {

constexpr KeyId kNamesPerPage = 32;
constexpr uint64_t kLowNumbers = 1 << 21;
constexpr KeyId kNoKey = 0xFFFFFFFF;

}  // namespace

void KeyTable::InternStaged(std::span<Request> requests) {
  const size_t count = index_.FindAtHome(fingerprints_.data(), requests, not_at_home_.data());
  for (const uint32_t i : std::span(not_at_home_).first(count)) {
    requests[i].key = Intern({fingerprints_[i], staged_names_[i]});
  }
}

void KeyTable::InternStagedNumbers(std::span<Request> requests) {
  const std::span numbers = std::span(staged_numbers_).first(requests.size());
  uint64_t all_bits = 0;
  for (const uint64_t number : numbers) all_bits |= number;
  size_t count = 0;
  if (all_bits < keys_by_low_number_.size()) {
    for (uint32_t i = 0; i < numbers.size(); ++i) {
      const KeyId key = keys_by_low_number_[static_cast<size_t>(numbers[i])];
      requests[i].key = key;
      not_at_home_[count] = i;
      count += key == kNoKey ? 1 : 0;
    }
  } else {
    std::ranges::transform(numbers, fingerprints_.begin(), Mix);
    count = index_.FindAtHome(fingerprints_.data(), requests, not_at_home_.data());
  }
  for (const uint32_t i : std::span(not_at_home_).first(count)) {
    requests[i].key = InternNumber(numbers[i]);
  }
}

KeyId KeyTable::InternNumber(uint64_t number) {
  KeyId key = 0;
  if (number < kLowNumbers) {
    const auto low = static_cast<size_t>(number);
    if (low >= keys_by_low_number_.size())
      keys_by_low_number_.resize(std::bit_ceil(low + 1), kNoKey);
    if (keys_by_low_number_[low] == kNoKey) keys_by_low_number_[low] = index_.TakeId();
    key = keys_by_low_number_[low];
  } else {
    key = index_.Intern(Mix(number));
  }
  if (key == numbers_.size()) numbers_.push_back(number);
  return key;
}

void KeyTable::AddName(std::string_view name) {
  open_page_ += static_cast<char>(name.size());
  open_page_ += static_cast<char>(name.size() >> 8);
  open_page_ += name;
  if (size() % kNamesPerPage == 0) {
    pages_.push_back(open_page_);
    open_page_.clear();
  }
  if (classifying_) classes_.push_back(classifier_.Classify(name));
}

std::string KeyTable::NameOf(KeyId key) const {
  if (!numbers_.empty()) return std::to_string(numbers_[key]);
  const size_t page = key / kNamesPerPage;
  const char* entry = (page < pages_.size() ? pages_[page] : open_page_).data();
  for (KeyId skip = key % kNamesPerPage; skip > 0; --skip) entry += 2 + Load<uint16_t>(entry);
  return {entry + 2, Load<uint16_t>(entry)};
}

std::optional<KeyId> KeyTable::Find(std::string_view name, uint16_t db) const {
  if (numbers_.empty()) return index_.Find(Fingerprint(name, db));
  uint64_t number = 0;
  std::from_chars(name.data(), name.data() + name.size(), number);
  if (db != 0 || std::to_string(number) != name) return std::nullopt;
  if (number >= keys_by_low_number_.size()) return index_.Find(Mix(number));
  const KeyId key = keys_by_low_number_[static_cast<size_t>(number)];
  return key == kNoKey ? std::nullopt : std::optional(key);
}

void KeyTable::LearnClasses(KeyId sample_size) {
  if (!numbers_.empty()) {
    classifier_.Classify(NameOf(0));  // Numbers are all of one class.
    return;
  }
  std::vector<std::string> sample(sample_size);
  for (KeyId key = 0; key < sample_size; ++key) sample[key] = NameOf(key);
  classifier_.Learn(sample);
  for (KeyId key = 0; key < size(); ++key) classes_.push_back(classifier_.Classify(NameOf(key)));
  classifying_ = true;
}

void KeyTable::SetClasses(std::span<Request> requests) const {
  if (classifier_.class_names().size() <= 1) return;
  for (Request& request : requests) {
    if (NamesKey(request.op)) request.key_class = classes_[request.key];
  }
}

}  // namespace evictlab
