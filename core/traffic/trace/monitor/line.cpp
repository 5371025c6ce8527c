#include "traffic/trace/monitor/line.h"

#include <algorithm>
#include <charconv>

#include "server/request.h"
#include "traffic/trace/scan.h"

namespace evictlab::monitor {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// Over a bare socket each line starts with "+", a pasted one may be indented, and where files were
// joined one may have a byte-order mark.
constexpr std::string_view kLead = "+ \t\xEF\xBB\xBF";

// Finds the closing quote, counting what the escapes take up. Null if the line ends first.
const char* ScanArgument(const char* text, size_t& escape_bytes) {
  while (true) {
    text = FindAny(text, '"', '\\', '\n');
    if (*text == '"') return text;
    while (*text == '\\') {
      if (text[1] == '\n') return nullptr;
      const bool is_hex = text[1] == 'x';
      if (is_hex && (text[2] == '\n' || text[3] == '\n')) return nullptr;
      escape_bytes += is_hex ? 3 : 1;
      text += is_hex ? 4 : 2;
    }
    if (*text == '\n') return nullptr;
  }
}

char Unescape(char letter) {
  constexpr std::string_view kLetters = "nrtab";
  const size_t found = kLetters.find(letter);
  return found == kNowhere ? letter : "\n\r\t\a\b"[found];
}

}  // namespace

std::string_view Argument::Decode(std::string& scratch) const {
  if (bytes == text.size()) return text;
  scratch.clear();
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\\') {
      scratch += text[i];
    } else if (text[++i] != 'x') {
      scratch += Unescape(text[i]);
    } else {
      uint8_t byte = 0;
      std::from_chars(text.data() + i + 1, text.data() + i + 3, byte, 16);
      scratch += static_cast<char>(byte);
      i += 2;
    }
  }
  return scratch;
}

bool StartsAsMonitorLine(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(kLead), line.size()));
  const size_t end = line.find_first_not_of("0123456789.");
  return end != kNowhere && end > 0 && line.substr(0, end).find('.') != kNowhere &&
         line.substr(end).starts_with(" [");
}

const char* ParseMonitorLine(const char* text, MonitorLine& out) {
  for (; !IsDigit(*text); ++text) {
    if (kLead.find(*text) == kNowhere) return nullptr;
  }
  out.time_us = ScanMillionths(text);
  if (text[0] != ' ' || text[1] != '[' || !IsDigit(text[2])) return nullptr;
  text += 2;
  const int64_t db = ScanDigits(text);
  if (*text != ' ' || db >= kMaxDatabases || out.time_us > kMaxTimeUs) return nullptr;
  out.db = static_cast<uint16_t>(db);

  // An IPv6 address has brackets of its own, so the client ends where the command begins.
  const char* const client = text + 1;
  text = FindAny(client, '"', '\n');
  if (*text != '"' || text - client < 2 || text[-2] != ']') return nullptr;
  out.client = {client, static_cast<size_t>(text - 2 - client)};

  out.arguments.clear();
  while (*text == '"') {
    size_t escape_bytes = 0;
    const char* const start = text + 1;
    text = ScanArgument(start, escape_bytes);
    if (text == nullptr) return nullptr;
    const auto length = static_cast<size_t>(text - start);
    Argument& argument = out.arguments.emplace_back();
    argument.text = {start, length};
    argument.bytes = length - escape_bytes;
    do {
      ++text;
    } while (*text == ' ' || *text == '\r');
  }
  return *text == '\n' ? text : nullptr;
}

}  // namespace evictlab::monitor
