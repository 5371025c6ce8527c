#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "traffic/evidence/conf.h"
#include "traffic/evidence/info.h"
#include "traffic/trace/byte_source.h"
#include "traffic/trace/trace.h"

namespace evictlab {

// Called after each block with the bytes taken from the file, as stored. A pipe has no total.
using ReadProgress = std::function<void(int64_t done_bytes, std::optional<int64_t> total_bytes)>;

// In all of these, the path "-" is standard input, gzip and zstd are undone as the file streams by,
// and InputError is thrown if it cannot be read or is damaged.
std::unique_ptr<ByteSource> OpenInputFile(const std::string& path, ReadProgress progress = {});
// Sets `options.name` itself.
std::unique_ptr<Trace> OpenTraceFile(const std::string& path, TraceOptions options,
                                     ReadProgress progress = {});
Document ReadDocumentFile(const std::string& path);
Conf ReadConfFile(const std::string& path);
Info ReadInfoFile(const std::string& path);

// The IncludeLoader for files on disk.
std::vector<Document> LoadIncludedFiles(std::string_view pattern, std::string_view from);

// What messages call the path.
std::string InputName(const std::string& path);
// False for standard input and pipes, which a second pass would find empty.
bool CanReadTwice(const std::string& path);

}  // namespace evictlab
