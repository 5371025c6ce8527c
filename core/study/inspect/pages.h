#pragma once

#include <string>
#include <vector>

#include "study/inspect/inspect.h"

namespace evictlab {

// The page for each kind of input. The caller gives it its title.
Page DescribeInput(const TraceSummary& trace);
Page DescribeInput(const Conf& conf);
Page DescribeInput(const Info& info);
// What happened between two dumps, given in either order.
Page DescribeInterval(const Info& first, const Info& second);

// What INFO cannot tell, and how to capture what can.
void AppendLimitsOfInfo(Page& page, size_t dumps);
void AppendNotes(Page& page, const std::vector<Message>& notes);

// The value that wins, if the setting is assigned at all.
std::optional<int64_t> LastValueOf(const Assignments& assignments, Setting setting);
// "modelled", "approximated" or "ignored".
std::string_view NameOf(Coverage coverage);

}  // namespace evictlab
