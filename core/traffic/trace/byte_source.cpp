#include "traffic/trace/byte_source.h"

#include "base/error.h"
#include "base/units.h"
#include "phrases/trace.h"

namespace evictlab {

std::string ReadDocument(ByteSource& bytes, std::string_view name) {
  std::string text;
  std::string block(size_t{64} << 10, '\0');
  while (const size_t count = bytes.Read(block)) {
    text.append(block, 0, count);
    if (text.size() > kMaxDocumentBytes) {
      Refuse(phrases::kInFile, name,
             Say(phrases::kDocumentTooLarge, FormatBytes(kMaxDocumentBytes)));
    }
  }
  return text;
}

}  // namespace evictlab
