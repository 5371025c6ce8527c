#pragma once

#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "study/inspect/trace_summary.h"
#include "study/page.h"
#include "traffic/evidence/conf.h"
#include "traffic/evidence/info.h"
#include "traffic/trace/trace.h"

namespace evictlab {

// What one file holds.
struct Inspection {
  std::string name;
  std::variant<TraceSummary, Conf, Info> content;
};

// Recognises a trace, a configuration or an INFO dump, and reads all of it. Throws InputError.
Inspection Inspect(std::unique_ptr<ByteSource> bytes, const TraceOptions& options,
                   const IncludeLoader& load = {});

// One for each file, and one more for what happened between two INFO dumps.
std::vector<Page> InspectionPages(std::span<const Inspection> files);

// {format, files: [{name, kind, ...}]}
std::string InspectionJson(std::span<const Inspection> files);

}  // namespace evictlab
