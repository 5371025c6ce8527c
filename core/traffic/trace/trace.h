#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "traffic/source.h"
#include "traffic/trace/byte_source.h"

namespace evictlab {

enum class TraceFormat : uint8_t { kCsv, kKeys, kMonitor, kTwitter, kMeta, kOracleGeneral };
inline constexpr std::array<std::string_view, 6> kTraceFormatNames{
    "csv", "keys", "monitor", "twitter", "meta", "oracle-general"};

inline std::string_view NameOf(TraceFormat format) {
  return kTraceFormatNames[static_cast<size_t>(format)];
}
// Throws InputError, naming the nearest format.
TraceFormat ParseTraceFormat(std::string_view name);

struct TraceOptions {
  std::string name;                    // The file, as messages call it.
  std::optional<TraceFormat> format;   // Recognised from the content when empty.
  double rate = 10'000;                // Requests a second, where the trace has no times.
  uint32_t default_value_bytes = 100;  // Where it has no sizes.
  bool with_origins = false;           // Whether a MONITOR log's origins() are wanted.
};

// ---- What a MONITOR log tells beyond its requests

enum class ValueType : uint8_t { kAny, kString, kHash, kList, kSet, kSortedSet, kStream };

// The command that a request came from. One command may give several requests, as MGET does.
struct Origin {
  // Dense from 0, by address. A script's commands belong to the client that called it.
  uint32_t client = 0;
  uint16_t command = 0;              // Its name is commands()[command].name.
  ValueType type = ValueType::kAny;  // What the command takes the key to hold.
  bool scripted : 1 = false;
  // The log's own writes had left the key alive. If not, it is absent or older than the log, and
  // a kUpdate's size counts only what this command added.
  bool written_before : 1 = false;
};

enum class Coverage : uint8_t {
  kModelled,      // Existence, TTL, touches and hit counting are the server's.
  kApproximated,  // Some of those rest on a guess, as which member SPOP took.
  kIgnored,       // It uses no key, as PING, or is unknown.
};

struct CommandCount {
  std::string name;  // Upper case, and safe to print.
  Coverage coverage;
  int64_t calls = 0;
};

// A file of requests, read as it streams by. A MONITOR log gives its commands as they stand: no
// read has kFillOnMiss. Memory follows the number of distinct keys.
class Trace : public Source {
 public:
  virtual TraceFormat format() const = 0;
  // How many KeyIds have been handed out; it runs a little ahead of Read.
  virtual KeyId key_count() const = 0;

  // These two cover what has been read so far, so ask at the end.
  // What was assumed or skipped: the rate, the default size, commands not modelled, a cut line.
  virtual std::vector<Message> Notes() const = 0;
  // MONITOR only, in order of first use.
  virtual std::vector<CommandCount> commands() const = 0;

  // MONITOR only, and only `with_origins`: one for each request that the last Read gave.
  virtual std::span<const Origin> origins() const = 0;
};

// Reads ahead, so that start_us() is known. Throws InputError, with the file and line, for bad
// input, for a file with no requests, and for a redis.conf or INFO dump.
std::unique_ptr<Trace> OpenTrace(std::unique_ptr<ByteSource> bytes, const TraceOptions& options);

}  // namespace evictlab
