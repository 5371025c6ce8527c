#include "study/advisor/dropped_files.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "phrases/advisor.h"
#include "traffic/scenario/builtin.h"
#include "traffic/trace/recognise.h"

namespace evictlab {
namespace {

InputKind KindOf(const DroppedFile& file) {
  const std::unique_ptr<ByteSource> bytes = file.open();
  std::string head(kHeadBytes, '\0');
  size_t size = 0;
  while (size < head.size()) {
    const size_t count = bytes->Read(std::span(head).subspan(size));
    if (count == 0) break;
    size += count;
  }
  head.resize(size);
  return RecogniseInput(head);
}

// A file that another includes counts only where it is included.
Conf ReadConfs(const std::vector<Document>& documents) {
  std::vector<std::string> included;
  const IncludeLoader load = [&](std::string_view path, std::string_view from) {
    const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    const auto found = std::ranges::find(documents, name, &Document::name);
    if (found == documents.end()) Refuse(phrases::kIncludeNotDropped, from, Printable(path));
    included.push_back(found->name);
    return std::vector{*found};
  };
  std::vector<Conf> confs;
  for (const Document& document : documents) confs.push_back(ReadConf(document, load));
  Conf all;
  for (size_t i = 0; i < documents.size(); ++i) {
    if (std::ranges::count(included, documents[i].name) > 0) continue;
    std::ranges::copy(confs[i].assignments, std::back_inserter(all.assignments));
    std::ranges::copy(confs[i].notes, std::back_inserter(all.notes));
  }
  return all;
}

}  // namespace

NamedAdvice AdviseOnFiles(const std::vector<DroppedFile>& files, Question question) {
  if (files.empty()) {
    const Scenario scenario = BuiltinScenario(kDefaultScenario);
    question.current = scenario.settings;
    question.seed = scenario.seed.value_or(question.seed);
    return {scenario.name, Advise(scenario, scenario.duration_us, question)};
  }

  const DroppedFile* trace = nullptr;
  std::vector<Document> confs;
  Evidence& evidence = question.evidence;
  for (const DroppedFile& file : files) {
    const std::string name = Printable(file.name);
    const InputKind kind = KindOf(file);
    if (kind == InputKind::kTrace) {
      if (trace != nullptr) Refuse(phrases::kTwoTracesDropped, Printable(trace->name), name);
      trace = &file;
      continue;
    }
    Document document{name, ReadDocument(*file.open(), name)};
    if (kind == InputKind::kConf) {
      confs.push_back(std::move(document));
    } else {
      evidence.dumps.push_back(ReadInfo(document));
      std::ranges::copy(evidence.dumps.back().assignments, std::back_inserter(evidence.captured));
    }
  }
  if (trace == nullptr) Refuse(phrases::kNoTraceDropped);
  const Conf conf = ReadConfs(confs);
  std::ranges::copy(conf.For(Settings(evidence.captured).profile()),
                    std::back_inserter(evidence.captured));
  question.current = evidence.captured;

  const std::string name = Printable(trace->name);
  Advice advice = Advise(*OpenTrace(trace->open(), {.name = name}), question);
  if (!evidence.dumps.empty()) {
    std::ranges::copy(evidence.dumps.back().notes, std::back_inserter(advice.assumptions));
  }
  std::ranges::copy(conf.notes, std::back_inserter(advice.assumptions));
  return {name, std::move(advice)};
}

}  // namespace evictlab
