#include "input_file.h"

#include <glob.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "input_decoding.h"
#include "phrases/evidence.h"
#include "phrases/trace.h"

namespace evictlab {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxPathShown = 4096;

class FileBytes final : public ByteSource {
 public:
  FileBytes(const std::string& path, ReadProgress progress)
      : name_(InputName(path)),
        progress_(std::move(progress)),
        file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb")) {
    if (file_ == nullptr) Fail();
    std::error_code error;
    const uintmax_t size = fs::file_size(path, error);
    if (!error && file_ != stdin) total_bytes_ = static_cast<int64_t>(size);
  }
  FileBytes(const FileBytes&) = delete;
  FileBytes& operator=(const FileBytes&) = delete;
  ~FileBytes() override {
    if (file_ != stdin) std::fclose(file_);
  }

  size_t Read(std::span<char> out) override {
    if (std::feof(file_) != 0) return 0;
    const size_t count = std::fread(out.data(), 1, out.size(), file_);
    if (std::ferror(file_) != 0) Fail();
    done_bytes_ += static_cast<int64_t>(count);
    if (progress_) progress_(done_bytes_, total_bytes_);
    return count;
  }

 private:
  [[noreturn]] void Fail() const {
    Refuse(phrases::kInputUnreadable, name_, std::generic_category().message(errno));
  }

  std::string name_;
  ReadProgress progress_;
  std::FILE* file_;
  int64_t done_bytes_ = 0;
  std::optional<int64_t> total_bytes_;
};

std::vector<std::string> Glob(const fs::path& pattern) {
  glob_t found{};
  std::vector<std::string> paths;
  if (glob(pattern.c_str(), 0, nullptr, &found) == 0) {
    paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  }
  globfree(&found);
  return paths;
}

}  // namespace

std::unique_ptr<ByteSource> OpenInputFile(const std::string& path, ReadProgress progress) {
  return Decoded(std::make_unique<FileBytes>(path, std::move(progress)), InputName(path));
}

std::unique_ptr<Trace> OpenTraceFile(const std::string& path, TraceOptions options,
                                     ReadProgress progress) {
  options.name = InputName(path);
  return OpenTrace(OpenInputFile(path, std::move(progress)), options);
}

Document ReadDocumentFile(const std::string& path) {
  return {InputName(path), ReadDocument(*OpenInputFile(path), InputName(path))};
}

Conf ReadConfFile(const std::string& path) {
  return ReadConf(ReadDocumentFile(path), LoadIncludedFiles);
}

Info ReadInfoFile(const std::string& path) { return ReadInfo(ReadDocumentFile(path)); }

// Redis resolves a relative path against its working directory, which a copied file has lost. So
// look beside the including file, then from here, and then for the bare name beside it, where a
// copy of /etc/redis puts it.
std::vector<Document> LoadIncludedFiles(std::string_view pattern, std::string_view from) {
  const fs::path wanted(pattern);
  const fs::path folder = fs::path(from).parent_path();
  const bool has_wildcard = pattern.find_first_of("*?[") != std::string_view::npos;
  std::vector<std::string> paths = Glob(folder / wanted);
  if (paths.empty()) paths = Glob(wanted);
  if (paths.empty() && !has_wildcard) paths = Glob(folder / wanted.filename());
  if (paths.empty() && !has_wildcard) {
    Refuse(phrases::kConfIncludeUnavailable, Printable(pattern, kMaxPathShown));
  }
  if (paths.size() > kMaxIncludedFiles) Refuse(phrases::kConfTooManyIncludes, kMaxIncludedFiles);
  std::vector<Document> documents;
  for (const std::string& path : paths) {
    if (!CanReadTwice(path)) Refuse(phrases::kConfIncludeUnavailable, InputName(path));
    documents.push_back(ReadDocumentFile(path));
  }
  return documents;
}

std::string InputName(const std::string& path) {
  return path == "-" ? "standard input" : Printable(path, kMaxPathShown);
}

bool CanReadTwice(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  // A missing file gets its own message when it is opened.
  return path != "-" && (fs::is_regular_file(status) || !fs::exists(status));
}

}  // namespace evictlab
