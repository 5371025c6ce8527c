#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "base/units.h"
#include "study/page.h"
#include "study/svg_chart.h"

namespace evictlab {
namespace {

// The policy forbids scripts and every request, whatever a key is called.
constexpr std::string_view kHead = R"html(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<style>
:root {
  color-scheme: light dark;
  --paper: #fcfbf8; --card: #f3f1ea; --rule: #dedad0; --ink: #1e2126; --faint: #61666f;
  --good: #17785a; --warning: #b5362f; --expiry: #935c05; --eviction: #7440bd; --memory: #23649f;
}
@media (prefers-color-scheme: dark) {
  :root {
    --paper: #15171b; --card: #1f2228; --rule: #33373f; --ink: #e7e5df; --faint: #9da2ab;
    --good: #56c9a2; --warning: #f28b84; --expiry: #eab04f; --eviction: #bd9af0; --memory: #7db4e6;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 62rem; margin: 0 auto; padding: clamp(1.5rem, 5vw, 3.5rem) clamp(1rem, 4vw, 2rem);
  background: var(--paper); color: var(--ink); font: 1rem/1.55 system-ui, sans-serif;
  overflow-wrap: anywhere;
}
h1, h2, .highlights dd { font-family: Charter, "Iowan Old Style", Georgia, serif; line-height: 1.15; }
h1 { margin: .3rem 0 .9rem; font-size: clamp(1.6rem, 5vw, 2.4rem); }
h2 { margin: 2.8rem 0 1rem; padding-top: 1rem; border-top: 1px solid var(--rule); font-size: 1.3rem; }
p { max-width: 46rem; margin: .7rem 0; }
.list { max-width: 46rem; padding-left: 1.2rem; }
header { margin-bottom: 1.6rem; }
.brand { color: var(--faint); font-size: .8rem; letter-spacing: .12em; text-transform: uppercase; }
.facts { display: flex; flex-wrap: wrap; gap: .4rem; margin: 0; padding: 0; list-style: none; }
.facts li { padding: .1rem .65rem; border-radius: 1rem; background: var(--card); font-size: .85rem; }
.highlights {
  display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: 1.2rem; margin: 2rem 0;
}
.highlights div { padding-top: .5rem; border-top: 2px solid; }
.highlights dt { color: var(--faint); font-size: .85rem; }
.highlights dd { margin: 0; font-size: clamp(1.6rem, 5vw, 2.2rem); }
.callout {
  max-width: 46rem; margin: 1rem 0; padding: .9rem 1.1rem;
  border-left: 3px solid var(--warning); border-radius: 0 .4rem .4rem 0; background: var(--card);
}
.callout p { margin: .4rem 0 0; }
.scroll { margin: 1rem 0; overflow-x: auto; }
table { min-width: min(46rem, 100%); border-collapse: collapse; font-size: .92rem; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem 1.4rem .4rem 0; border-bottom: 1px solid var(--rule); text-align: right; white-space: nowrap; }
th:last-child, td:last-child { padding-right: 0; }
th { color: var(--faint); font-size: .8rem; font-weight: 500; }
tbody th { padding-top: 1.2rem; }
.text { text-align: left; }
.bar { width: clamp(3rem, 16vw, 12rem); height: .55rem; border-radius: 2px; background: var(--card); }
.bar div { height: 100%; border-radius: 2px; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 1.8rem 3rem; margin: 1rem 0; }
figure { min-width: 0; margin: 0; break-inside: avoid; }
figcaption { font-weight: 600; }
.legend { display: flex; flex-wrap: wrap; gap: .1rem 1.1rem; margin: .3rem 0; font-size: .85rem; }
.legend i { display: inline-block; width: 1.2rem; margin-right: .4rem; border-top: 3px solid; vertical-align: middle; }
pre { padding: .9rem 1.1rem; border-radius: .4rem; background: var(--card); font-size: .88rem; white-space: pre-wrap; }
.log { display: grid; grid-template-columns: max-content 1fr; gap: .25rem 1rem; font-size: .92rem; }
.log time { font-variant-numeric: tabular-nums; text-align: right; }
footer { margin-top: 3rem; color: var(--faint); font-size: .85rem; }
@media (max-width: 34rem) {
  table { font-size: .82rem; }
  th, td { padding-right: .55rem; }
  td.text:last-child { white-space: normal; overflow-wrap: normal; }
  .bar { display: none; }
}
p.faint { font-size: .85rem; }
p.strong { font-size: 1.15rem; }
.strong { font-weight: 600; }
.faint { color: var(--faint); }
.good { color: var(--good); }
.warning { color: var(--warning); }
.expiry { color: var(--expiry); }
.eviction { color: var(--eviction); }
.memory { color: var(--memory); }
</style>
)html";

std::string ClassOf(Tone tone) {
  constexpr std::array<std::string_view, 8> kByTone{"",        "strong", "faint",    "good",
                                                    "warning", "expiry", "eviction", "memory"};
  return std::string(kByTone[static_cast<size_t>(tone)]);
}

std::string Tag(const std::string& name, const std::string& markup,
                const std::string& classes = "") {
  const std::string attribute = classes.empty() ? "" : " class=\"" + classes + "\"";
  return "<" + name + attribute + ">" + markup + "</" + name + ">";
}

std::string TextTag(const std::string& name, std::string_view text,
                    const std::string& classes = "") {
  return Tag(name, EscapeMarkup(text), classes);
}

std::string Html(const Page::Paragraph& paragraph) {
  return TextTag("p", paragraph.text, ClassOf(paragraph.tone));
}

std::string Html(const Page::List& list) {
  std::string out;
  for (const std::string& item : list.items) out += TextTag("li", item);
  return Tag("ul", out, "list");
}

std::string Html(const Page::Callout& callout) {
  std::string out = TextTag("strong", callout.title);
  for (const Page::Callout::Detail& detail : callout.details) {
    out += Tag("p", TextTag("span", detail.label, "faint") + " " + EscapeMarkup(detail.text));
  }
  return Tag("div", out, "callout");
}

std::string Html(const Page::Cell& cell, bool is_text) {
  if (!cell.bar) return TextTag("td", cell.text, (is_text ? "text " : "") + ClassOf(cell.tone));
  return Tag("td", Tag("div",
                       "<div style=\"width:" + FormatPercent(std::clamp(*cell.bar, 0.0, 1.0)) +
                           ";background:" + std::string(ColourOf(cell.tone)) + "\"></div>",
                       "bar"));
}

std::string Html(const Page::Table& table) {
  std::string head;
  bool has_titles = false;
  for (const Page::Table::Column& column : table.columns) {
    has_titles |= !column.title.empty();
    head += TextTag(column.title.empty() ? "td" : "th", column.title, column.is_text ? "text" : "");
  }
  std::string body;
  for (const std::vector<Page::Cell>& row : table.rows) {
    std::string cells;
    if (row.size() == 1 && table.columns.size() > 1) {
      cells = "<th class=\"text\" colspan=\"" + std::to_string(table.columns.size()) + "\">" +
              EscapeMarkup(row[0].text) + "</th>";
    } else {
      for (size_t i = 0; i < row.size(); ++i) cells += Html(row[i], table.columns[i].is_text);
    }
    body += Tag("tr", cells) + "\n";
  }
  return "<div class=\"scroll\" tabindex=\"0\">" +
         Tag("table", (has_titles ? Tag("thead", Tag("tr", head)) : "") + Tag("tbody", body)) +
         "</div>";
}

std::string Html(const Chart& chart) {
  std::string legend;
  for (size_t i = 0; chart.series.size() > 1 && i < chart.series.size(); ++i) {
    const Series& series = chart.series[i];
    legend += Tag("span", "<i style=\"color:" + std::string(ColourOf(chart, i)) +
                              (series.dashed ? ";border-top-style:dotted" : "") + "\"></i>" +
                              EscapeMarkup(series.label));
  }
  return Tag("figure", TextTag("figcaption", chart.title) +
                           (legend.empty() ? "" : Tag("div", legend, "legend")) + SvgChart(chart));
}

std::string Html(const Page::Code& code) { return TextTag("pre", code.text); }

std::string Html(const Page::Log& log) {
  std::string out;
  for (const Page::Log::Entry& entry : log.entries) {
    out += TextTag("time", entry.time, "faint") + "<div class=\"" + ClassOf(entry.tone) +
           "\" style=\"padding-left:" + std::to_string(entry.depth) + "rem\">" +
           EscapeMarkup(entry.text) + "</div>\n";
  }
  return Tag("div", out, "log");
}

// Charts that follow one another share a grid.
std::string Html(const Page::Section& section) {
  std::string out = section.title.empty() ? "" : TextTag("h2", section.title) + "\n";
  std::string charts;
  const auto close_charts = [&] {
    if (!charts.empty()) out += Tag("div", std::exchange(charts, {}), "charts") + "\n";
  };
  for (const Page::Block& block : section.blocks) {
    const bool is_chart = std::holds_alternative<Chart>(block);
    if (!is_chart) close_charts();
    (is_chart ? charts : out) +=
        std::visit([](const auto& part) { return Html(part); }, block) + "\n";
  }
  close_charts();
  return Tag("section", out) + "\n";
}

}  // namespace

std::string HtmlPage(const Page& page) {
  std::string facts;
  for (const std::string& fact : page.facts) facts += TextTag("li", fact);
  std::string highlights;
  for (const Page::Highlight& figure : page.highlights) {
    highlights +=
        Tag("div", TextTag("dt", figure.label) + TextTag("dd", figure.value), ClassOf(figure.tone));
  }
  std::string main = highlights.empty() ? "" : Tag("dl", highlights, "highlights") + "\n";
  for (const Page::Section& section : page.sections) main += Html(section);

  return std::string(kHead) + TextTag("title", page.title + " · evictlab") + "\n" +
         Tag("header", TextTag("div", "evictlab", "brand") + TextTag("h1", page.title) +
                           Tag("ul", facts, "facts")) +
         "\n" + Tag("main", main) + "\n" +
         TextTag("footer", "Simulated by evictlab " EVICTLAB_VERSION ".") + "\n</html>\n";
}

}  // namespace evictlab
