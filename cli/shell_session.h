#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/commands/interpreter.h"
#include "server/server.h"
#include "traffic/key_catalog.h"

namespace evictlab {

// A server with one client and no other traffic. Its clock moves only by ADVANCE.
class ShellSession final : private CommandHost {
 public:
  ShellSession(const Settings& settings, uint64_t seed);

  // Empty for a blank line.
  std::optional<Reply> Execute(std::string line);

  Server& server() override { return server_; }
  int64_t elapsed_us() const;
  uint16_t db() const { return interpreter_.db(); }

 private:
  int64_t now_us() const override { return now_us_; }
  void AdvanceTo(int64_t time_us) override;
  Key Identify(std::string_view name, uint16_t db) override;
  std::string NameOf(KeyId key) const override { return catalog_.NameOf(key); }
  std::vector<Message> StoryOf(KeyId key) override;

  Assignments MakeWorkFree();

  Settings first_settings_;
  uint64_t seed_;
  int64_t now_us_;
  Server server_;
  KeyCatalog catalog_;
  Interpreter interpreter_;
  Assignments costs_;               // In force only during ADVANCE.
  std::vector<std::string> lines_;  // WHY runs them again, watching one key.
  bool replaying_ = false;
};

}  // namespace evictlab
