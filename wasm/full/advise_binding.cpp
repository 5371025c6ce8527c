#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "answer.h"
#include "study/advisor/advice_report.h"
#include "study/advisor/dropped_files.h"
#include "study/svg_chart.h"

namespace evictlab {
namespace {

using emscripten::val;

// Pulls from an object with read(offset, into: Uint8Array): number.
class PulledBytes final : public ByteSource {
 public:
  explicit PulledBytes(val file) : file_(std::move(file)) {}

  size_t Read(std::span<char> out) override {
    const auto into =
        emscripten::typed_memory_view(out.size(), reinterpret_cast<uint8_t*>(out.data()));
    const auto count = file_.call<size_t>("read", offset_, val(into));
    offset_ += static_cast<double>(count);
    return count;
  }

 private:
  val file_;
  double offset_ = 0;
};

// The blocks of web/src/advisor/messages.ts. Tones go by number.

void WriteBlock(JsonWriter& json, const Page::Paragraph& paragraph) {
  json.Field("kind", "paragraph")
      .Field("text", paragraph.text)
      .Field("tone", static_cast<int>(paragraph.tone));
}

void WriteBlock(JsonWriter& json, const Page::Code& code) {
  json.Field("kind", "code").Field("text", code.text);
}

void WriteBlock(JsonWriter& json, const Page::Table& table) {
  json.Field("kind", "table").Key("columns").BeginArray();
  for (const Page::Table::Column& column : table.columns) {
    json.BeginObject().Field("title", column.title).Field("isText", column.is_text).End();
  }
  json.End().Key("rows").BeginArray();
  for (const std::vector<Page::Cell>& row : table.rows) {
    json.BeginArray();
    for (const Page::Cell& cell : row) {
      json.BeginObject().Field("text", cell.text).Field("tone", static_cast<int>(cell.tone));
      if (cell.bar) json.Field("bar", *cell.bar);
      json.End();
    }
    json.End();
  }
  json.End();
}

void WriteBlock(JsonWriter& json, const Chart& chart) {
  json.Field("kind", "chart").Field("title", chart.title).Field("svg", SvgChart(chart));
  json.Key("legend").BeginArray();
  for (size_t i = 0; i < chart.series.size(); ++i) {
    json.BeginObject()
        .Field("label", chart.series[i].label)
        .Field("colour", ColourOf(chart, i))
        .End();
  }
  json.End();
}

// Advice has no other kind.
void WriteBlock(JsonWriter& json, const auto& /*block*/) { json.Field("kind", "other"); }

void WritePage(JsonWriter& json, const Page& page) {
  json.BeginObject().Field("title", page.title).Key("highlights").BeginArray();
  for (const Page::Highlight& figure : page.highlights) {
    json.BeginObject()
        .Field("value", figure.value)
        .Field("label", figure.label)
        .Field("tone", static_cast<int>(figure.tone))
        .End();
  }
  json.End().Key("sections").BeginArray();
  for (const Page::Section& section : page.sections) {
    json.BeginObject().Field("title", section.title).Key("blocks").BeginArray();
    for (const Page::Block& block : section.blocks) {
      std::visit([&](const auto& part) { WriteBlock(json.BeginObject(), part); }, block);
      json.End();
    }
    json.End().End();
  }
  json.End().End();
}

// `on_trial` is called after each simulation.
std::string AdviseOn(const val& files, const std::string& target, const val& keep, bool in_chinese,
                     const val& on_trial) {
  return Answer([&](JsonWriter& json) {
    std::vector<DroppedFile> dropped;
    for (const val& file : emscripten::vecFromJSArray<val>(files)) {
      dropped.push_back(
          {file["name"].as<std::string>(), [file] { return std::make_unique<PulledBytes>(file); }});
    }
    const auto run_jobs = [&](size_t count, const std::function<void(size_t)>& job) {
      for (size_t i = 0; i < count; ++i) {
        job(i);
        on_trial();
      }
    };
    const auto [name, advice] =
        AdviseOnFiles(dropped, {.target_hit_ratio = ParseHitRatio(target),
                                .keep = emscripten::vecFromJSArray<std::string>(keep),
                                .run_jobs = run_jobs});
    const Page page =
        AdvicePage(advice, name, in_chinese ? Language::kChinese : Language::kEnglish);
    json.BeginObject().Field("verdict", NameOf(advice.verdict));
    WritePage(json.Key("page"), page);
    json.Field("html", HtmlPage(page)).Field("json", AdviceJson(advice)).End();
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(advisor) { emscripten::function("advise", &AdviseOn); }

}  // namespace evictlab
