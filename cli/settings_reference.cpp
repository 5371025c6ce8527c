#include "settings_reference.h"

#include <array>
#include <functional>
#include <vector>

#include "base/text.h"
#include "terminal.h"

namespace evictlab {
namespace {

constexpr std::string_view kMarkdownHead = R"(# Settings

<!-- Written by `evictlab settings --markdown > docs/settings.md`. -->

Each setting has one name everywhere: as a flag (`--hz 50`), in `--vary`, in a scenario's `settings`,
in `CONFIG SET` and as an attribute of `<evict-lab>`. `evictlab settings NAME` explains one in the
terminal.

Sizes are spelt as in redis.conf: `12mb` is 12 × 2^20 bytes and `12m` is 12,000,000. Times take `ns`,
`us`, `ms` or `s`. `auto` is worked out from the profile and the other settings.
)";

// Empty if every profile has it.
std::string ProfilesWith(const std::function<bool(const Profile&)>& has) {
  std::vector<std::string_view> names;
  for (const Profile& profile : kProfiles) {
    if (has(profile)) names.push_back(profile.name);
  }
  return names.size() == kProfiles.size() ? "" : Join(names, ", ");
}

std::string Meaning(const SettingInfo& info) {
  std::string text(info.help->english);
  const std::string profiles =
      ProfilesWith([&](const Profile& p) { return HasSetting(p, info.setting); });
  if (!profiles.empty()) text += " Only in " + profiles + ".";
  if (info.setting == Setting::kMaxmemoryPolicy) {
    text += " The LRM policies are only in " +
            ProfilesWith([](const Profile& p) { return HasPolicy(p, Policy::kAllKeysLrm); }) + ".";
  }
  if (!info.live) text += " Fixed once the server has started.";
  return text;
}

std::string DefaultOf(const SettingInfo& info) {
  return SpellSettingValue(info.setting, info.default_value);
}

std::string Markdown() {
  std::string out(kMarkdownHead);
  for (const SettingGroup group : kSettingGroups) {
    out += "\n## " + TitleOf(group) +
           "\n\n| Setting | Default | Values | Meaning |\n|---|---|---|---|\n";
    for (const SettingInfo& info : AllSettings()) {
      if (info.group != group) continue;
      out += "| `" + std::string(info.name) + "` | `" + DefaultOf(info) + "` | " +
             AcceptedValues(info) + " | " + Meaning(info) + " |\n";
    }
  }
  return out;
}

std::string Entry(const SettingInfo& info) {
  return "  " + Styled(Style::kMemory, info.name) + " " + DefaultOf(info) + "\n" +
         Wrap(Meaning(info), "      ") + Wrap("Values: " + AcceptedValues(info) + ".", "      ");
}

class SettingsCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Option("NAME", "", name_, "The setting to explain. Without it, all are listed.");
    arguments.Flag("--markdown", markdown_, "Print the whole reference as Markdown.");
    arguments.Example("evictlab settings lfu-log-factor", "What one setting does, and its range");
  }

  ExitStatus Run() override {
    if (markdown_) {
      Print(Markdown());
    } else if (name_) {
      Print(Entry(Describe(ParseSettingName(*name_))));
    } else {
      Print("Each setting is shown with its default.\n");
      for (const SettingGroup group : kSettingGroups) {
        PrintHeading(TitleOf(group));
        for (const SettingInfo& info : AllSettings()) Print(info.group == group ? Entry(info) : "");
      }
    }
    return ExitStatus::kDone;
  }

 private:
  std::optional<std::string> name_;
  bool markdown_ = false;
};

}  // namespace

std::string TitleOf(SettingGroup group) {
  constexpr std::array<const char*, kSettingGroups.size()> kTitles{
      "Settings from redis.conf", "The server's version and surroundings",
      "For teaching: not Redis settings", "The cost of work, in virtual time"};
  return kTitles[static_cast<size_t>(group)];
}

std::string AcceptedValues(const SettingInfo& info) {
  if (!info.choices.empty()) return Join(info.choices, ", ");
  const std::string range = SpellSettingValue(info.setting, info.min) + " to " +
                            SpellSettingValue(info.setting, info.max);
  return info.default_value == kAuto ? range + ", or auto" : range;
}

std::unique_ptr<Command> MakeSettingsCommand() { return std::make_unique<SettingsCommand>(); }

}  // namespace evictlab
