#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace evictlab {

// What a command answers, in the protocol's types.
struct Reply {
  enum Kind : uint8_t {
    kNil,
    kStatus,
    kError,
    kInteger,
    kBulk,
    kArray,
    kText,  // Lines for people, such as INFO's: shown as they are.
  };

  static Reply Nil() { return {}; }
  static Reply Status(std::string text) { return {kStatus, std::move(text)}; }
  static Reply Ok() { return Status("OK"); }
  static Reply Error(std::string text) { return {kError, std::move(text)}; }
  static Reply Integer(int64_t value) { return {kInteger, std::to_string(value)}; }
  static Reply Bulk(std::string bytes) { return {kBulk, std::move(bytes)}; }
  static Reply Array(std::vector<Reply> items) { return {kArray, {}, std::move(items)}; }
  static Reply Text(std::string lines) { return {kText, std::move(lines)}; }

  Kind kind = kNil;
  std::string text = {};
  std::vector<Reply> items = {};
};

// As `redis-cli --no-raw` prints it, ending in a newline. Control characters from users' keys and
// values never come through.
std::string FormatReply(const Reply& reply);

}  // namespace evictlab
