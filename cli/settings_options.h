#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "server/settings.h"
#include "traffic/evidence/conf.h"
#include "traffic/evidence/info.h"

namespace evictlab {

// Everything that was said about the server, in order of rising precedence.
struct SettingsLayers {
  Assignments scenario;
  std::vector<Info> infos;  // None, one, or one before and one after a capture.
  std::optional<Conf> conf;
  Assignments flags;

  // The configuration that they add up to, with `overrides` on top. Throws InputError.
  Settings Resolve(const Assignments& overrides = {}) const;
  // The server that the files describe, with no what-if flags.
  Assignments Captured() const;
  // What reading the files had to assume.
  std::vector<Message> Notes() const;
};

// --conf, --info and a flag for every setting.
class SettingsOptions {
 public:
  void Declare(Arguments& arguments);
  // Reads the files. Throws InputError.
  SettingsLayers Read() const;
  std::vector<std::string> files() const;

 private:
  std::optional<std::string> conf_;
  std::vector<std::string> infos_;
  std::array<std::optional<std::string>, kSettingCount> values_;
};

}  // namespace evictlab
