#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "study/advisor/advice.h"
#include "traffic/trace/byte_source.h"

namespace evictlab {

struct DroppedFile {
  std::string name;
  // Each call starts again from the first byte.
  std::function<std::unique_ptr<ByteSource>()> open;
};

struct NamedAdvice {
  std::string name;  // Of the traffic, safe to print.
  Advice advice;
};

// For a page, where files come unlabelled: tells the trace from INFO dumps and redis.conf by their
// content, and adds what those say to the question. With no files, the traffic is the default
// scenario. Throws InputError.
NamedAdvice AdviseOnFiles(const std::vector<DroppedFile>& files, Question question);

}  // namespace evictlab
