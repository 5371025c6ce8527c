#include "traffic/trace/recognise.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>
#include <vector>

#include "phrases/trace.h"
#include "traffic/evidence/conf.h"
#include "traffic/evidence/info.h"
#include "traffic/trace/line_reader.h"
#include "traffic/trace/monitor/line.h"
#include "traffic/trace/oracle_record.h"
#include "traffic/trace/table/layout.h"

namespace evictlab {
namespace {

bool LooksLikeMonitor(std::string_view head) {
  return std::ranges::any_of(SplitLines(head, 100), monitor::StartsAsMonitorLine);
}

}  // namespace

// The format has no signature, but the position of a key's next use is never as large as the eight
// bytes of text or of noise that would stand there.
bool LooksLikeOracleGeneral(std::string_view head) {
  if (head.size() < OracleRecord::kBytes) return false;
  for (size_t at = 0; at + OracleRecord::kBytes <= head.size(); at += OracleRecord::kBytes) {
    const int64_t next = OracleRecord{head.data() + at}.next_access();
    const bool is_position = next >= -2 && next < int64_t{1} << 40;
    if (!is_position && next != std::numeric_limits<int64_t>::max()) return false;
  }
  return true;
}

std::optional<Message> WhyUnreadable(std::string_view head) {
  if (LooksLikeOracleGeneral(head)) return std::nullopt;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kPackers{{
      {"\x1F\x8B", "gzip"},
      {"\x28\xB5\x2F\xFD", "zstd"},
      {"\xFD\x37zXZ", "xz"},
      {"BZh91AY", "bzip2"},
      {"\x04\x22\x4D\x18", "lz4"},
  }};
  for (const auto& [signature, packer] : kPackers) {
    if (head.starts_with(signature)) return Say(phrases::kPackedFile, packer);
  }
  if (head.starts_with("PK\x03\x04") || head.starts_with("\xD0\xCF\x11\xE0")) {
    return phrases::kWorkbookFile;
  }
  if (head.starts_with("REDIS00") || head.starts_with("VALKEY0")) return phrases::kRdbFile;
  const auto is_control = [](char c) { return static_cast<uint8_t>(c) < '\t'; };
  if (50 * std::ranges::count_if(head, is_control) > std::ssize(head)) return phrases::kBinaryFile;
  return std::nullopt;
}

bool IsClearlyTrace(std::string_view head) {
  return LooksLikeOracleGeneral(head) || LooksLikeMonitor(head) || table::FindTableLayout(head);
}

InputKind RecogniseInput(std::string_view head) {
  if (IsClearlyTrace(head)) return InputKind::kTrace;
  if (LooksLikeInfo(head)) return InputKind::kInfo;
  return LooksLikeConf(head) ? InputKind::kConf : InputKind::kTrace;
}

TraceFormat RecogniseTraceFormat(std::string_view head) {
  if (LooksLikeOracleGeneral(head)) return TraceFormat::kOracleGeneral;
  if (LooksLikeMonitor(head)) return TraceFormat::kMonitor;
  if (const auto layout = table::FindTableLayout(head)) return layout->format;
  // Rows without a header would pass for keys that are never used twice. The CSV reader says why
  // not.
  return table::LooksLikeTable(head) ? TraceFormat::kCsv : TraceFormat::kKeys;
}

}  // namespace evictlab
