#include "study/inspect/inspect.h"

#include <array>
#include <utility>

#include "study/inspect/pages.h"
#include "traffic/trace/input_buffer.h"
#include "traffic/trace/recognise.h"

namespace evictlab {

Inspection Inspect(std::unique_ptr<ByteSource> bytes, const TraceOptions& options,
                   const IncludeLoader& load) {
  const std::string& name = options.name;
  auto input = std::make_unique<InputBuffer>(std::move(bytes), name);
  const InputKind kind =
      options.format ? InputKind::kTrace : RecogniseInput(input->unread().substr(0, kHeadBytes));
  if (kind == InputKind::kTrace) return {name, Summarise(*OpenTrace(std::move(input), options))};
  const Document document{name, ReadDocument(*input, name)};
  if (kind == InputKind::kConf) return {name, ReadConf(document, load)};
  return {name, ReadInfo(document)};
}

std::vector<Page> InspectionPages(std::span<const Inspection> files) {
  std::vector<Page> pages;
  std::vector<const Info*> dumps;
  for (const Inspection& file : files) {
    pages.push_back(
        std::visit([](const auto& content) { return DescribeInput(content); }, file.content));
    pages.back().title = file.name;
    if (const Info* info = std::get_if<Info>(&file.content)) dumps.push_back(info);
  }
  if (dumps.size() == 2) pages.push_back(DescribeInterval(*dumps[0], *dumps[1]));
  // Someone with more than INFO has no need of advice on getting more.
  if (dumps.size() == files.size() && !pages.empty())
    AppendLimitsOfInfo(pages.back(), dumps.size());
  return pages;
}

std::optional<int64_t> LastValueOf(const Assignments& assignments, Setting setting) {
  std::optional<int64_t> value;
  for (const Assignment assignment : assignments) {
    if (assignment.setting == setting) value = assignment.value;
  }
  return value;
}

std::string_view NameOf(Coverage coverage) {
  constexpr std::array<std::string_view, 3> kNames{"modelled", "approximated", "ignored"};
  return kNames[static_cast<size_t>(coverage)];
}

void AppendNotes(Page& page, const std::vector<Message>& notes) {
  if (notes.empty()) return;
  Page::List list;
  for (const Message& note : notes) list.items.push_back(note.English());
  page.sections.push_back({"Notes", {std::move(list)}});
}

}  // namespace evictlab
