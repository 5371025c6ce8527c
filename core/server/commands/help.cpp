// HELP and completion, both read from the command table.
#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "phrases/commands.h"
#include "server/commands/handlers.h"
#include "server/commands/words.h"

namespace evictlab {
namespace {

namespace say = phrases::commands;

constexpr size_t kLineWidth = 78;

// "CONFIG GET" for "config|get".
std::string TitleOf(const CommandSpec& command) {
  std::string title = Uppercase(command.name);
  std::ranges::replace(title, '|', ' ');
  return title;
}

std::string Explain(const CommandSpec& command, Language language) {
  return std::string(Trim(TitleOf(command) + " " + std::string(command.usage))) + "\n  " +
         Say(*command.help).In(language) + "\n";
}

std::string Overview(const Call& call) {
  std::string text = Say(say::kOverview, call.server.settings().profile().name).In(call.language);
  std::string own = Say(say::kOwnCommands).In(call.language) + "\n";
  size_t column = kLineWidth;
  for (const CommandSpec* command : CommandsOf(call.server)) {
    if ((command->flags & CommandSpec::kOwn) != 0) {
      own += Explain(*command, call.language);
      continue;
    }
    const std::string title = "  " + TitleOf(*command);
    column += title.size();
    if (column > kLineWidth) {
      text += '\n';
      column = title.size();
    }
    text += title;
  }
  return text + "\n\n" + own;
}

// What may follow the words of CONFIG GET or CONFIG SET typed so far.
void AddSettingWords(const std::vector<std::string>& before, const Server& server,
                     std::vector<std::string>& words) {
  const Profile& profile = server.settings().profile();
  const bool wants_value = EqualsIgnoringCase(before[1], "set") && before.size() % 2 == 1;
  for (const SettingInfo& info : AllSettings()) {
    if (info.group != SettingGroup::kRedis || !HasSetting(profile, info.setting)) continue;
    if (!wants_value) {
      words.emplace_back(info.name);
    } else if (EqualsIgnoringCase(before.back(), info.name)) {
      if (info.unit == SettingUnit::kYesNo) words = {"yes", "no"};
      if (info.setting != Setting::kMaxmemoryPolicy) continue;
      for (const Policy policy : PoliciesOf(profile)) words.emplace_back(NameOf(policy));
    }
  }
}

void AddCapitalWords(std::string_view usage, std::vector<std::string>& words) {
  std::string word;
  for (const char c : std::string(usage) + " ") {
    if (c >= 'A' && c <= 'Z') {
      word += c;
    } else if (!word.empty()) {
      words.push_back(std::exchange(word, {}));
    }
  }
}

}  // namespace

Reply handlers::Help(Call& call) {
  if (call.words.size() == 1) return Reply::Text(Overview(call));
  const std::string asked =
      Lowercase(call.words[1] + (call.words.size() > 2 ? "|" + call.words[2] : ""));
  std::string text;
  std::vector<std::string_view> names;
  for (const CommandSpec* command : CommandsOf(call.server)) {
    names.push_back(command->name.substr(0, command->name.find('|')));
    if (asked == command->name || asked == names.back()) text += Explain(*command, call.language);
  }
  if (text.empty()) {
    Refuse(say::kNoSuchCommand, Printable(Uppercase(asked)), Uppercase(Nearest(asked, names)));
  }
  return Reply::Text(text);
}

std::vector<std::string> CompleteCommand(std::string_view line, const Server& server) {
  std::vector<std::string> before = SplitWords(line).value_or(std::vector<std::string>{"", ""});
  if (before.empty() || line.ends_with(' ')) before.emplace_back();
  const std::string begun = before.back();
  before.pop_back();
  if (!before.empty() && EqualsIgnoringCase(before[0], "help")) before.erase(before.begin());

  std::vector<std::string> words;
  for (const CommandSpec* command : CommandsOf(server)) {
    const std::vector<std::string> title = *SplitWords(TitleOf(*command));
    size_t same = 0;
    while (same < std::min(title.size(), before.size()) && Uppercase(before[same]) == title[same]) {
      ++same;
    }
    if (same == title.size() && command->usage.find("...") != std::string_view::npos &&
        title[0] == "CONFIG") {
      AddSettingWords(before, server, words);
    } else if (same == title.size()) {
      AddCapitalWords(command->usage, words);
    } else if (same == before.size() && (words.empty() || words.back() != title[same])) {
      words.push_back(title[same]);
    }
  }
  std::erase_if(words, [&](std::string_view word) {
    return !EqualsIgnoringCase(word.substr(0, begun.size()), begun);
  });
  // Go on in the case that the user began in.
  if (begun != Uppercase(begun)) {
    for (std::string& word : words) word = Lowercase(word);
  }
  return words;
}

}  // namespace evictlab
