#include "traffic/trace/key_table.h"

#include <charconv>

#include "traffic/trace/scan.h"

namespace evictlab {
namespace {

constexpr KeyId kNamesPerPage = 32;

}  // namespace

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
  return index_.Find(Mix(number));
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
