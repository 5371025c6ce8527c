#include "input_decoding.h"

#include <iconv.h>
#include <zlib.h>
#include <zstd.h>

#include <cerrno>
#include <new>
#include <utility>

#include "base/error.h"
#include "phrases/trace.h"
#include "traffic/trace/input_buffer.h"
#include "traffic/trace/recognise.h"

namespace evictlab {
namespace {

// Turns one stream of bytes into another.
class Decoder : public ByteSource {
 public:
  Decoder(InputBuffer input, const char* encoding)
      : input_(std::move(input)), encoding_(encoding) {}
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  size_t Read(std::span<char> out) final {
    while (true) {
      const Progress progress = Step(input_.unread(), out);
      input_.Consume(progress.consumed);
      if (progress.produced > 0) return progress.produced;
      if (progress.consumed > 0 || input_.Extend()) continue;
      if (!input_.unread().empty() || !may_end_) Fail(Say(phrases::kInputCut, encoding_));
      return 0;
    }
  }

 protected:
  struct Progress {
    size_t consumed;
    size_t produced;
  };

  virtual Progress Step(std::string_view in, std::span<char> out) = 0;
  [[noreturn]] void FailAsDamaged(const char* detail) const {
    Fail(Say(phrases::kInputDamaged, encoding_, detail));
  }

  bool may_end_ = true;  // False in the middle of a frame.

 private:
  [[noreturn]] void Fail(Message why) const {
    Refuse(phrases::kInFile, input_.name(), std::move(why));
  }

  InputBuffer input_;
  const char* encoding_;
};

class GzipDecoder final : public Decoder {
 public:
  explicit GzipDecoder(InputBuffer input) : Decoder(std::move(input), "gzip") {
    if (inflateInit2(&stream_, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~GzipDecoder() override { inflateEnd(&stream_); }

 private:
  Progress Step(std::string_view in, std::span<char> out) override {
    if (in.empty() && may_end_) return {0, 0};
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(in.data()));
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = static_cast<uInt>(out.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      FailAsDamaged(stream_.msg != nullptr ? stream_.msg : zError(status));
    }
    may_end_ = status == Z_STREAM_END;
    if (may_end_) inflateReset(&stream_);  // Files may have been joined.
    return {in.size() - stream_.avail_in, out.size() - stream_.avail_out};
  }

  z_stream stream_{};
};

class ZstdDecoder final : public Decoder {
 public:
  explicit ZstdDecoder(InputBuffer input) : Decoder(std::move(input), "zstd") {
    if (context_ == nullptr) throw std::bad_alloc();
    // Published traces are often packed with --long=31.
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }
  ~ZstdDecoder() override { ZSTD_freeDCtx(context_); }

 private:
  Progress Step(std::string_view in, std::span<char> out) override {
    if (in.empty() && may_end_) return {0, 0};
    ZSTD_inBuffer from{in.data(), in.size(), 0};
    ZSTD_outBuffer to{out.data(), out.size(), 0};
    const size_t status = ZSTD_decompressStream(context_, &to, &from);
    if (ZSTD_isError(status) != 0) FailAsDamaged(ZSTD_getErrorName(status));
    may_end_ = status == 0;
    return {from.pos, to.pos};
  }

  ZSTD_DCtx* context_ = ZSTD_createDCtx();
};

class Utf16Decoder final : public Decoder {
 public:
  explicit Utf16Decoder(InputBuffer input) : Decoder(std::move(input), "UTF-16") {
    if (reinterpret_cast<intptr_t>(converter_) == -1) FailAsDamaged("iconv cannot convert it");
  }
  ~Utf16Decoder() override { iconv_close(converter_); }

 private:
  Progress Step(std::string_view in, std::span<char> out) override {
    char* from = const_cast<char*>(in.data());
    char* to = out.data();
    size_t from_left = in.size();
    size_t to_left = out.size();
    if (iconv(converter_, &from, &from_left, &to, &to_left) == SIZE_MAX && errno == EILSEQ) {
      FailAsDamaged("not a character");
    }
    return {in.size() - from_left, out.size() - to_left};
  }

  iconv_t converter_ = iconv_open("UTF-8", "UTF-16");
};

bool IsZstd(std::string_view head) {
  const bool skippable_frame =
      head.size() > 4 && (head[0] & 0xF0) == 0x50 && head.substr(1, 3) == "\x2A\x4D\x18";
  return head.starts_with("\x28\xB5\x2F\xFD") || skippable_frame;
}

}  // namespace

std::unique_ptr<ByteSource> Decoded(std::unique_ptr<ByteSource> stored, const std::string& name) {
  InputBuffer input(std::move(stored), name);
  // oracleGeneral starts with a time, which may be any four bytes.
  const auto head = [&input] {
    const std::string_view bytes = input.unread().substr(0, kHeadBytes);
    return LooksLikeOracleGeneral(bytes) ? "" : bytes;
  };
  if (head().starts_with("\x1F\x8B")) {
    input = InputBuffer(std::make_unique<GzipDecoder>(std::move(input)), name);
  } else if (IsZstd(head())) {
    input = InputBuffer(std::make_unique<ZstdDecoder>(std::move(input)), name);
  }
  if (head().starts_with("\xFF\xFE") || head().starts_with("\xFE\xFF")) {
    return std::make_unique<Utf16Decoder>(std::move(input));
  }
  return std::make_unique<InputBuffer>(std::move(input));
}

}  // namespace evictlab
