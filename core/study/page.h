#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "study/chart.h"

namespace evictlab {

// A report for people, said once and then laid out for a terminal or as HTML. All its text is
// plain: the renderers escape it, and users' bytes go through Printable() before they get here.
struct Page {
  struct Paragraph {
    std::string text;
    Tone tone = Tone::kPlain;
  };

  struct List {
    std::vector<std::string> items;
  };

  // Something that deserves attention, with labelled details.
  struct Callout {
    struct Detail {
      std::string label;
      std::string text;
    };
    std::string title;
    std::vector<Detail> details;
  };

  struct Cell {
    std::string text;
    Tone tone = Tone::kPlain;
    std::optional<double> bar;  // From 0 to 1; drawn in place of the text.
  };
  // Columns come in order of importance: a terminal drops the last ones if they do not fit.
  struct Table {
    struct Column {
      std::string title;
      bool is_text = false;  // Numbers are aligned right.
    };
    std::vector<Column> columns;
    // A row of one cell, in a table of more columns, is a heading for the rows below it.
    std::vector<std::vector<Cell>> rows;
    size_t essential_columns = 2;  // These are never dropped.
  };

  // Lines to copy, such as commands or redis.conf.
  struct Code {
    std::string text;
  };

  // Sentences in time order, indented under one another.
  struct Log {
    struct Entry {
      std::string time;
      std::string text;
      int depth = 0;
      Tone tone = Tone::kPlain;
    };
    std::vector<Entry> entries;
  };

  using Block = std::variant<Paragraph, List, Callout, Table, Chart, Code, Log>;

  struct Section {
    std::string title;  // May be empty.
    std::vector<Block> blocks;
    bool in_terminal = true;
  };

  // A figure that the text also gives, shown large at the top of a web page.
  struct Highlight {
    std::string value;
    std::string label;
    Tone tone = Tone::kPlain;
  };

  std::string title;
  std::vector<std::string> facts;  // A few words each, under the title.
  std::vector<Highlight> highlights;
  std::vector<Section> sections;
};

// One file that needs no network, light or dark as the reader prefers.
std::string HtmlPage(const Page& page);

}  // namespace evictlab
