#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "server/commands/reply.h"
#include "server/request.h"

namespace evictlab {

class Server;

// What the interpreter needs from whoever owns the server, the clock and the keys' names.
class CommandHost {
 public:
  struct Key {
    KeyId id;
    KeyClass key_class;
  };

  virtual ~CommandHost() = default;

  virtual Server& server() = 0;
  // The Unix time at which a typed command arrives.
  virtual int64_t now_us() const = 0;
  // ADVANCE: moves the clock, the server and any traffic on. May throw InputError.
  virtual void AdvanceTo(int64_t time_us) = 0;
  // The same name in the same database always gives the same key; a new name gets an unused id.
  virtual Key Identify(std::string_view name, uint16_t db) = 0;
  virtual std::string NameOf(KeyId key) const = 0;
  // WHY: the key's life so far, a line each. Empty if it has none.
  virtual std::vector<Message> StoryOf(KeyId key) = 0;
};

// One client's redis-cli session. It is a value: copy it along with the server for a checkpoint.
class Interpreter {
 public:
  // What lasts from one command to the next.
  struct Session {
    // The server keeps only sizes. A value that traffic wrote reads as "xxx…" of the right length.
    struct TypedValue {
      std::string bytes;
      // What the server recorded of the write, to tell whether traffic has replaced it since.
      uint64_t written_us;
      uint32_t stored_bytes;
    };
    std::map<KeyId, TypedValue> values;
    uint16_t db = 0;
    std::array<std::optional<bool>, 2> lazy_free;  // Once set by CONFIG SET.
  };

  // Runs one typed line, quoted as for redis-cli. Empty for a blank line. Mistakes come back as
  // error replies, never as exceptions. `language` applies to HELP, WHY and the simulator's own
  // errors; Redis's stay in English.
  std::optional<Reply> Execute(std::string_view line, CommandHost& host,
                               Language language = Language::kEnglish);

  uint16_t db() const { return session_.db; }

 private:
  Session session_;
};

// The commands, options and setting names that could finish the last word of `line`.
std::vector<std::string> CompleteCommand(std::string_view line, const Server& server);

}  // namespace evictlab
