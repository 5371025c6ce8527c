#pragma once

#include <memory>
#include <string>

#include "traffic/trace/byte_source.h"

namespace evictlab {

// Undoes gzip or zstd, and then UTF-16 (which PowerShell's ">" writes), where the first bytes are
// their signatures. Damage is an InputError that calls the file `name`.
std::unique_ptr<ByteSource> Decoded(std::unique_ptr<ByteSource> stored, const std::string& name);

}  // namespace evictlab
