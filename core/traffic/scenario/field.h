#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "traffic/scenario/document.h"

namespace evictlab {

// A place in a scenario file, read as one type or another. Whatever is wrong with it is thrown as
// an InputError that gives the file, the line and the path, such as streams.pages.rate.
class Field {
 public:
  Field(const JsonNode& node, std::string_view file_name, std::string path = {})
      : node_(&node), file_name_(file_name), path_(std::move(path)) {}

  const JsonNode& node() const { return *node_; }
  [[noreturn]] void Fail(Message problem) const;
  // Runs `step`, and gives an InputError of its this place.
  template <typename Step>
  auto Blame(Step step) const {
    try {
      return step();
    } catch (const InputError& error) {
      Fail(error.message());
    }
  }

  // ---- Objects and lists

  // It must be an object with no field but these.
  void Allow(std::span<const std::string_view> names) const;
  // A null field counts as absent.
  std::optional<Field> Find(std::string_view name) const;
  Field Need(std::string_view name) const;
  std::vector<Field> Members(size_t most) const;
  std::vector<Field> Items(size_t most) const;

  // ---- Scalars

  std::string Text(size_t most_bytes) const;
  // A string, number or boolean as a setting's parser wants it.
  std::string Spelling() const;
  size_t OneOf(std::span<const std::string_view> words) const;
  int64_t Integer(int64_t min, int64_t max) const;
  double Number(double min, double max) const;
  int64_t Bytes(int64_t max) const;
  int64_t DurationUs(int64_t min_us = 0) const;
  // 0 for "none".
  int64_t TtlMs() const;

 private:
  Field Child(const JsonNode& child) const;
  std::vector<Field> Children(size_t most) const;
  [[noreturn]] void Expected(Message what) const;
  std::optional<int64_t> WholeNumber() const;

  const JsonNode* node_;
  std::string_view file_name_;
  std::string path_;
};

}  // namespace evictlab
