#pragma once

#include <string>
#include <string_view>

#include "study/chart.h"

namespace evictlab {

// An <svg> element to place in a page. It fills the width that it is given while its text keeps its
// size, takes the page's text colour, and uses no style sheet or script. It has no legend.
std::string SvgChart(const Chart& chart);

// These read on both a light and a dark background.
std::string_view ColourOf(Tone tone);
std::string_view ColourOf(const Chart& chart, size_t series);

// Text as it must be written in HTML or SVG, between tags or in an attribute's quotes.
std::string EscapeMarkup(std::string_view text);

}  // namespace evictlab
