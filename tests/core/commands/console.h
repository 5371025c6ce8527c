#pragma once

#include <optional>
#include <string>

#include "server/commands/interpreter.h"
#include "server/server.h"
#include "traffic/key_catalog.h"

namespace evictlab {

// A server with a console on it. Calling it types a line and returns what is printed.
class Console final : public CommandHost {
 public:
  static constexpr int64_t kStartUs = 1'800'000'000 * kUsPerSecond;

  explicit Console(std::string_view profile = "redis-8.8")
      : server_(Settings({ParseAssignment("profile", profile)}), 1, kStartUs) {}

  std::string operator()(std::string_view line, Language language = Language::kEnglish) {
    const std::optional<Reply> reply = interpreter_.Execute(line, *this, language);
    std::string text = reply ? FormatReply(*reply) : "";
    if (text.ends_with('\n')) text.pop_back();
    return text;
  }

  Server& server() override { return server_; }
  int64_t now_us() const override { return now_us_; }
  void AdvanceTo(int64_t time_us) override { server_.AdvanceTo(now_us_ = time_us); }
  Key Identify(std::string_view name, uint16_t db) override {
    return {catalog_.Intern(name, db), 0};
  }
  std::string NameOf(KeyId key) const override { return catalog_.NameOf(key); }
  std::vector<Message> StoryOf(KeyId /*key*/) override { return {}; }

 private:
  Server server_;
  int64_t now_us_ = kStartUs;
  KeyCatalog catalog_;
  Interpreter interpreter_;
};

}  // namespace evictlab
