#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/request.h"

namespace evictlab {

// Puts names to the numbers in requests. Names are users' raw bytes: show them through Printable().
class KeyNames {
 public:
  virtual ~KeyNames() = default;

  virtual std::string NameOf(KeyId key) const = 0;
  // Empty if the traffic read so far has not used the key.
  virtual std::optional<KeyId> Find(std::string_view name, uint16_t db) const = 0;
  // Indexed by KeyClass. It grows as traffic is read.
  virtual std::vector<std::string> ClassNames() const = 0;
};

// Where requests come from: a scenario's generators or a trace.
class Source {
 public:
  virtual ~Source() = default;

  // Fills the front of `out` with the next requests, in time order, and returns how many. Only 0
  // means the end. Throws InputError on bad input.
  virtual size_t Read(std::span<Request> out) = 0;
  virtual const KeyNames& names() const = 0;
  // When the run starts, in Unix time: a whole second, no later than the first request.
  virtual int64_t start_us() const = 0;
};

}  // namespace evictlab
