#pragma once

#include <string>

#include "study/chart.h"

namespace evictlab {

// A timeline is a few rows of blocks. Curves are marked with a symbol each, so they can be told
// apart without colour.
std::string TerminalChart(const Chart& chart);
// What goes beneath: the horizontal axis and the legend.
std::string TerminalRuler(const Chart& chart);

}  // namespace evictlab
