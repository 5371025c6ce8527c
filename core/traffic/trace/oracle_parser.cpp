#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/error.h"
#include "base/units.h"
#include "phrases/trace.h"
#include "traffic/trace/oracle_record.h"
#include "traffic/trace/parser.h"

namespace evictlab {
namespace {

constexpr auto kPowersOfTen = [] {
  std::array<uint64_t, 20> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

uint16_t DecimalLength(uint64_t number) {
  number |= 1;
  // 1233 / 4096 is log10(2), so this is the length or one less.
  const size_t estimate = static_cast<size_t>(std::bit_width(number)) * 1233 >> 12;
  return static_cast<uint16_t>(estimate + (number >= kPowersOfTen[estimate] ? 1 : 0));
}

class OracleParser final : public Parser {
 public:
  OracleParser(InputBuffer input, KeyTable& keys) : input_(std::move(input)), keys_(keys) {}

  bool Parse(RequestQueue& queue) override {
    while (input_.unread().size() < OracleRecord::kBytes) {
      if (input_.Extend()) continue;
      cut_bytes_ = input_.unread().size();
      return false;
    }
    const size_t count = std::min(input_.unread().size() / OracleRecord::kBytes, KeyTable::kBatch);
    const char* const bytes = input_.unread().data();
    const std::span<Request> requests = queue.Push(count);
    for (size_t i = 0; i < count; ++i) {
      const OracleRecord record{bytes + (i * OracleRecord::kBytes)};
      if (record.size() > kMaxValueBytes) RefuseRecord(i);
      keys_.StageNumber(i, record.id());
      requests[i] = {.time_us = record.second() * kUsPerSecond,
                     .value_bytes = record.size(),
                     .key_bytes = DecimalLength(record.id()),
                     .flags = Request::kFillOnMiss};
    }
    keys_.InternStagedNumbers(requests);
    input_.Consume(count * OracleRecord::kBytes);
    records_ += count;
    return true;
  }

  std::vector<Message> Notes() const override {
    if (cut_bytes_ == 0) return {};
    return {Say(phrases::kCutRecord, cut_bytes_)};
  }

 private:
  [[noreturn]] void RefuseRecord(size_t index) const {
    Refuse(phrases::kInFile, input_.name(), Say(phrases::kBadRecord, records_ + index + 1));
  }

  InputBuffer input_;
  KeyTable& keys_;

  uint64_t records_ = 0;
  size_t cut_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Parser> MakeOracleParser(InputBuffer input, KeyTable& keys) {
  return std::make_unique<OracleParser>(std::move(input), keys);
}

}  // namespace evictlab
