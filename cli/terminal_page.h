#pragma once

#include <string>

#include "study/page.h"
#include "terminal.h"

namespace evictlab {

// A report laid out for kPageWidth columns.
std::string TerminalPage(const Page& page);
std::string TerminalSection(const Page::Section& section);

Style StyleOf(Tone tone);

}  // namespace evictlab
