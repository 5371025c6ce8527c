#include "traffic/evidence/conf.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "phrases/evidence.h"
#include "phrases/trace.h"
#include "server/commands/words.h"
#include "traffic/evidence/info.h"
#include "traffic/trace/line_reader.h"
#include "traffic/trace/recognise.h"
#include "traffic/trace/scan.h"

namespace evictlab {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
using Words = std::vector<std::string_view>;

// redis-cli numbers the lines of a reply as `1)`, or as `1#` for a map.
std::string_view WithoutNumber(std::string_view line) {
  line = Trim(line);
  const size_t end = line.find_first_not_of("0123456789");
  const bool numbered = end > 0 && end != kNowhere && (line[end] == ')' || line[end] == '#');
  return numbered ? line.substr(end + 1) : line;
}

// Takes the punctuation of every form at once: `a b`, `"a" => "b"`, `"a","b"`, `{"a":"b"}`, `a=b`.
// No setting of ours holds any of it, and nothing else is looked at.
Words SplitLoosely(std::string_view line) {
  constexpr std::string_view kBetween = " \t\r,:=>[]{}\xC2\xA0";  // With the no-break space.
  Words words;
  line = WithoutNumber(line);
  while (true) {
    line.remove_prefix(std::min(line.find_first_not_of(kBetween), line.size()));
    if (line.empty() || line.front() == '#') return words;
    size_t end = line.find_first_of(kBetween);
    if (line.front() == '"' || line.front() == '\'') {
      end = 1;
      while (end < line.size() && line[end] != line.front()) end += line[end] == '\\' ? 2 : 1;
      words.push_back(line.substr(1, end++ - 1));
    } else {
      words.push_back(line.substr(0, end));
    }
    line.remove_prefix(std::min(end, line.size()));
  }
}

// redis-cli --csv and --json give the whole reply on one line.
bool HoldsManyPairs(std::string_view line) {
  line = Trim(line);
  return line.starts_with("{\"") || line.starts_with("[\"") ||
         (line.starts_with('"') && line.find("\",\"") != kNowhere);
}

std::optional<Setting> FindDirective(std::string_view name) {
  if (name.starts_with("--")) name.remove_prefix(2);
  if (name.size() > 32) return std::nullopt;
  const std::optional<Setting> setting = FindSetting(name);
  return setting && Describe(*setting).group == SettingGroup::kRedis ? setting : std::nullopt;
}

// The directive of ours that `name` is a letter or two away from. No real one is that near.
std::optional<std::string_view> MeantDirective(std::string_view name) {
  for (const SettingInfo& info : AllSettings()) {
    if (info.group != SettingGroup::kRedis || info.name.size() < 9) continue;
    const auto same_front = std::ranges::mismatch(name, info.name).in1 - name.begin();
    const auto same_back =
        std::mismatch(name.rbegin(), name.rend(), info.name.rbegin(), info.name.rend()).first -
        name.rbegin();
    if (same_front + same_back + 2 >= std::max(std::ssize(name), std::ssize(info.name)) &&
        name.size() + 2 >= info.name.size()) {
      return info.name;
    }
  }
  return std::nullopt;
}

class ConfReader {
 public:
  explicit ConfReader(const IncludeLoader& load) : load_(load) {}

  void Read(const Document& document, int depth) {
    const std::vector<std::string_view> lines = SplitLines(document.text);
    for (size_t i = 0; i < lines.size(); ++i) {
      std::vector<Document> included;
      try {
        Words words = SplitLoosely(lines[i]);
        if (words.size() > 1 && EqualsIgnoringCase(words[0], "include")) {
          included = Load(lines[i], document.name, depth);
        } else if (HoldsManyPairs(lines[i])) {
          for (size_t at = 0; at + 1 < words.size(); at += 2)
            Assign(std::span(words).subspan(at, 2));
        } else {
          // CONFIG GET puts a value on the line after its name.
          if (words.size() == 1 && i + 1 < lines.size() && FindDirective(words[0])) {
            const Words next = SplitLoosely(lines[i + 1]);
            if (next.size() == 1) words.push_back(next[0]);
          }
          Assign(words);
        }
      } catch (const InputError& error) {
        RefuseAtLine(document.name, static_cast<int64_t>(i) + 1, error.message());
      }
      for (const Document& part : included) Read(part, depth + 1);
    }
  }

  Assignments Take() { return std::move(assignments_); }

 private:
  void Assign(std::span<const std::string_view> words) {
    if (words.size() > 2 && EqualsIgnoringCase(words[0], "config") &&
        EqualsIgnoringCase(words[1], "set")) {
      words = words.subspan(2);
    }
    if (words.empty()) return;
    if (const std::optional<Setting> setting = FindDirective(words[0])) {
      if (words.size() != 2) Refuse(phrases::kConfNeedsOneValue, Describe(*setting).name);
      assignments_.push_back({*setting, ParseSettingValue(*setting, words[1])});
    } else if (words.size() > 1) {  // A word alone may be the value of requirepass.
      if (const std::optional<std::string_view> meant = MeantDirective(Lowercase(words[0]))) {
        Refuse(phrases::kConfMistyped, Printable(words[0]), *meant);
      }
    }
  }

  std::vector<Document> Load(std::string_view line, std::string_view from, int depth) {
    const std::optional<std::vector<std::string>> words = SplitWords(line);
    if (!words || words->size() < 2 || (words->size() > 2 && !(*words)[2].starts_with('#'))) {
      Refuse(phrases::kConfNeedsOneValue, "include");
    }
    if (!load_) Refuse(phrases::kConfIncludeUnavailable, Printable((*words)[1]));
    if (depth == kMaxIncludeDepth) Refuse(phrases::kConfIncludesTooDeep, kMaxIncludeDepth);
    std::vector<Document> documents = load_((*words)[1], from);
    included_ += std::ssize(documents);
    if (included_ > kMaxIncludedFiles) Refuse(phrases::kConfTooManyIncludes, kMaxIncludedFiles);
    return documents;
  }

  const IncludeLoader& load_;
  Assignments assignments_;
  int64_t included_ = 0;
};

}  // namespace

Assignments Conf::For(const Profile& profile) const {
  Assignments known = assignments;
  std::erase_if(known, [&](Assignment a) { return !HasSetting(profile, a.setting); });
  return known;
}

Conf ReadConf(const Document& document, const IncludeLoader& load) {
  const std::string_view head = std::string_view(document.text).substr(0, kHeadBytes);
  if (std::optional<Message> why = WhyUnreadable(head))
    Refuse(phrases::kInFile, document.name, *why);
  if (IsClearlyTrace(head) || LooksLikeInfo(head)) {
    Refuse(phrases::kInFile, document.name, phrases::kConfIsNot);
  }
  ConfReader reader(load);
  reader.Read(document, 0);
  Conf conf{.assignments = reader.Take()};
  if (conf.assignments.empty())
    conf.notes.push_back(Say(phrases::kNoteConfSetsNothing, document.name));
  return conf;
}

bool LooksLikeConf(std::string_view head) {
  constexpr std::array<std::string_view, 12> kCommon{
      "bind",       "port",      "include", "requirepass", "masterauth", "save",
      "appendonly", "daemonize", "dir",     "loglevel",    "replicaof",  "protected-mode"};
  return std::ranges::any_of(SplitLines(head, 2'000), [&](std::string_view line) {
    // Keys such as "port:80" and "hz" must not pass for directives.
    const Words words = SplitLoosely(line);
    if (words.empty() || IsDigit(words[0].empty() ? '0' : words[0].front())) return false;
    const auto is_telling = [](std::string_view word) {
      return word == "requirepass" ||
             (word.size() > 8 && word != "databases" && FindDirective(word));
    };
    if (HoldsManyPairs(line)) return std::ranges::any_of(words, is_telling);
    const bool has_blank = Trim(line).find_first_of(" \t") != kNowhere;
    return is_telling(words[0]) ||
           (has_blank &&
            (FindDirective(words[0]) || std::ranges::count(kCommon, Lowercase(words[0])) > 0));
  });
}

}  // namespace evictlab
