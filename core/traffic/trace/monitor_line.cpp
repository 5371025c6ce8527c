#include "traffic/trace/monitor_line.h"

#include <algorithm>
#include <charconv>

#include "server/request.h"
#include "traffic/trace/scan.h"

namespace evictlab {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// Over a bare socket each line starts with "+", and a pasted one may be indented.
std::string_view WithoutLead(std::string_view line) {
  if (line.empty() || IsDigit(line.front())) return line;
  return line.substr(std::min(line.find_first_not_of("+ \t"), line.size()));
}

// Finds the closing quote, counting what the escapes take up. Null if the line ends first.
const char* ScanArgument(const char* text, const char* line_end, size_t& escape_bytes) {
  while (true) {
    text = FindAny(text, '"', '\\', '\n');
    if (text >= line_end) return nullptr;
    if (*text == '"') return text;
    do {
      const size_t extra = text[1] == 'x' ? 3 : 1;
      escape_bytes += extra;
      text += extra + 1;
      if (text >= line_end) return nullptr;
    } while (*text == '\\');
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
  line = WithoutLead(line);
  const size_t end = line.find_first_not_of("0123456789.");
  return end != kNowhere && end > 0 && line.substr(0, end).find('.') != kNowhere &&
         line.substr(end).starts_with(" [");
}

bool ParseMonitorLine(std::string_view line, MonitorLine& out) {
  line = WithoutLead(line);
  if (line.empty() || !IsDigit(line.front())) return false;
  const char* text = line.data();
  const char* const end = text + line.size();
  out.time_us = ScanMillionths(text);
  if (end - text < 3 || text[0] != ' ' || text[1] != '[' || !IsDigit(text[2])) return false;
  text += 2;
  const int64_t db = ScanDigits(text);
  if (*text != ' ' || db >= kMaxDatabases || out.time_us > kMaxTimeUs) return false;
  out.db = static_cast<uint16_t>(db);

  // An IPv6 address has brackets of its own, so the client ends where the command begins.
  const char* const client = text + 1;
  text = FindAny(client, '"', '\n');
  if (text >= end || text - client < 2 || text[-2] != ']') return false;
  out.client = {client, static_cast<size_t>(text - 2 - client)};

  out.arguments.clear();
  while (true) {
    size_t escape_bytes = 0;
    const char* const start = text + 1;
    text = ScanArgument(start, end, escape_bytes);
    if (text == nullptr) return false;
    const auto length = static_cast<size_t>(text - start);
    out.arguments.push_back({{start, length}, length - escape_bytes});
    do {
      ++text;
    } while (*text == ' ');
    if (text >= end) return true;
    if (*text != '"') return false;
  }
}

}  // namespace evictlab
