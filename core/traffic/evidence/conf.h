#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "server/settings.h"

namespace evictlab {

struct Document {
  std::string name;
  std::string text;
};

// The files that `include PATTERN` in the file named `from` stands for, in order. It throws
// InputError if one cannot be read.
using IncludeLoader =
    std::function<std::vector<Document>(std::string_view pattern, std::string_view from)>;

inline constexpr int kMaxIncludeDepth = 16;
inline constexpr int kMaxIncludedFiles = 256;

struct Conf {
  Assignments assignments;  // In the files' order, so later ones win.
  std::vector<Message> notes;

  // Without the settings that the version lacks: a stock file sets many that nobody chose.
  Assignments For(const Profile& profile) const;
};

// Reads a redis.conf, or CONFIG GET's output in any of redis-cli's forms. Directives that do not
// bear on expiry or eviction pass silently, and their values are never kept or quoted. Without a
// loader, an include is refused. Throws InputError with the file and line.
Conf ReadConf(const Document& document, const IncludeLoader& load = {});
// Whether the start of a file is one of those.
bool LooksLikeConf(std::string_view head);

}  // namespace evictlab
