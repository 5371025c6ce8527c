#include "settings_options.h"

#include "base/text.h"
#include "input_file.h"
#include "settings_reference.h"

namespace evictlab {
namespace {

void Append(Assignments& all, const Assignments& more) {
  all.insert(all.end(), more.begin(), more.end());
}

// The files' settings between two other layers.
Assignments Stack(const SettingsLayers& layers, Assignments below, const Assignments& above) {
  for (const Info& info : layers.infos) Append(below, info.assignments);
  if (layers.conf) {
    Assignments others = below;
    Append(others, above);
    std::erase_if(others, [](Assignment other) { return other.setting != Setting::kProfile; });
    Append(below, layers.conf->For(Settings(others).profile()));
  }
  Append(below, above);
  return below;
}

std::string Placeholder(SettingUnit unit) {
  // By SettingUnit.
  constexpr std::array<const char*, 6> kPlaceholders{"N", "N", "SIZE", "TIME", "yes|no", "NAME"};
  return kPlaceholders[static_cast<size_t>(unit)];
}

std::string HelpOf(const SettingInfo& info) {
  std::string help = std::string(info.help->english);
  if (info.unit == SettingUnit::kChoice) help += " Choices: " + AcceptedValues(info) + ".";
  return help + " Default: " + SpellSettingValue(info.setting, info.default_value) + ".";
}

}  // namespace

Settings SettingsLayers::Resolve(const Assignments& overrides) const {
  Assignments above = flags;
  Append(above, overrides);
  return Settings(Stack(*this, scenario, above));
}

Assignments SettingsLayers::Captured() const {
  // A version named by hand is a fact about the capture, unless INFO gives one.
  Assignments version = flags;
  std::erase_if(version, [](Assignment flag) { return flag.setting != Setting::kProfile; });
  return Stack(*this, version, {});
}

std::vector<Message> SettingsLayers::Notes() const {
  std::vector<Message> notes = infos.empty() ? std::vector<Message>() : infos.back().notes;
  if (conf) notes.insert(notes.end(), conf->notes.begin(), conf->notes.end());
  return notes;
}

void SettingsOptions::Declare(Arguments& arguments) {
  arguments.Group("Settings from files (flags win over --conf, over --info, over a scenario)");
  arguments.Option("--conf", "FILE", conf_, "A redis.conf, or the output of CONFIG GET.");
  arguments.Option("--info", "FILE", infos_,
                   "The output of INFO. Give it twice for before and after a MONITOR capture.");
  for (const SettingGroup group : kSettingGroups) {
    arguments.Group(TitleOf(group));
    for (const SettingInfo& info : AllSettings()) {
      if (info.group != group) continue;
      arguments.Option("--" + std::string(info.name), Placeholder(info.unit),
                       values_[static_cast<size_t>(info.setting)], HelpOf(info));
    }
  }
}

SettingsLayers SettingsOptions::Read() const {
  if (infos_.size() > 2)
    RefuseUsage("--info takes at most two dumps: before a capture, and after it.");
  SettingsLayers layers;
  for (const SettingInfo& info : AllSettings()) {
    if (const std::optional<std::string>& text = values_[static_cast<size_t>(info.setting)]) {
      layers.flags.push_back({info.setting, ParseSettingValue(info.setting, *text)});
    }
  }
  for (const std::string& path : infos_) layers.infos.push_back(ReadInfoFile(path));
  if (conf_) layers.conf = ReadConfFile(*conf_);
  return layers;
}

std::vector<std::string> SettingsOptions::files() const {
  std::vector<std::string> paths = infos_;
  if (conf_) paths.push_back(*conf_);
  return paths;
}

}  // namespace evictlab
