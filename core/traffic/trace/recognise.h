#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "traffic/trace/trace.h"

namespace evictlab {

enum class InputKind : uint8_t { kTrace, kConf, kInfo };

// The `head` below is this much of a file's start, or all of a shorter one.
inline constexpr size_t kHeadBytes = size_t{64} << 10;

InputKind RecogniseInput(std::string_view head);
TraceFormat RecogniseTraceFormat(std::string_view head);
// Whether it has a trace's header or shape: any text at all may be a list of keys.
bool IsClearlyTrace(std::string_view head);
bool LooksLikeOracleGeneral(std::string_view head);
// For a file that no reader takes, such as a workbook or an RDB snapshot.
std::optional<Message> WhyUnreadable(std::string_view head);

}  // namespace evictlab
