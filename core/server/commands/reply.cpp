#include "server/commands/reply.h"

#include "base/text.h"
#include "server/commands/words.h"

namespace evictlab {
namespace {

void Append(const Reply& reply, size_t indent, std::string& out) {
  switch (reply.kind) {
    case Reply::kNil:
      out += "(nil)";
      break;
    case Reply::kError:
      out += "(error) ";
      [[fallthrough]];
    case Reply::kStatus:
      out += Printable(reply.text, reply.text.size());
      break;
    case Reply::kInteger:
      out += "(integer) " + reply.text;
      break;
    case Reply::kBulk:
      out += Quote(reply.text);
      break;
    case Reply::kText:
      out += reply.text;
      return;
    case Reply::kArray: {
      if (reply.items.empty()) {
        out += "(empty array)";
        break;
      }
      const size_t width = std::to_string(reply.items.size()).size();
      for (size_t i = 0; i < reply.items.size(); ++i) {
        const std::string number = std::to_string(i + 1);
        // The first item goes on the line that its parent began.
        out.append((i == 0 ? 0 : indent) + width - number.size(), ' ');
        out += number + ") ";
        Append(reply.items[i], indent + width + 2, out);
      }
      return;
    }
  }
  out += '\n';
}

}  // namespace

std::string FormatReply(const Reply& reply) {
  std::string out;
  Append(reply, 0, out);
  return out;
}

}  // namespace evictlab
