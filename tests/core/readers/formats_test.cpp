#include <cstdio>
#include <map>

#include "../../fuzz/checks.h"
#include "base/random.h"
#include "reading.h"
#include "traffic/trace/arrival_clock.h"
#include "traffic/trace/recognise.h"

namespace evictlab {

std::string Sample(const std::string& name) {
  std::FILE* file = std::fopen(("tests/core/readers/samples/" + name).c_str(), "rb");
  REQUIRE(file != nullptr);
  std::string text(kHeadBytes, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file));
  std::fclose(file);
  return text;
}

namespace {

TEST_CASE("each kind of file is recognised by its content") {
  CHECK(RecogniseTraceFormat(Sample("trace.csv")) == TraceFormat::kCsv);
  CHECK(RecogniseTraceFormat(Sample("monitor.log")) == TraceFormat::kMonitor);
  CHECK(RecogniseTraceFormat(OracleRecordOf(0x8B1F, 1, 1)) == TraceFormat::kOracleGeneral);
  for (const std::string& keys :
       {Sample("keys.txt"), std::string("port:80\nhz\nkey\na|b\nsave\n")}) {
    CHECK(Reading(keys).trace->format() == TraceFormat::kKeys);
  }
  CHECK(Reading("1,a\n2,b\n", {.format = TraceFormat::kKeys}).KeyOf(1) == "2,b");
  CHECK_HAS(Refusal(Sample("redis.conf")), "--conf");
  CHECK_HAS(Refusal(Sample("info.txt")), "--info");
  CHECK_HAS(Refusal("REDIS0011\xFA"), "RDB snapshot");
  CHECK_HAS(Refusal("PK\x03\x04"), "workbook");
  CHECK_HAS(Refusal(""), "no requests");
  CHECK(ParseTraceFormat("oracleGeneral") == TraceFormat::kOracleGeneral);
  CHECK_HAS(RefusalOf([] { ParseTraceFormat("moniter"); }), "Did you mean monitor?");
}

TEST_CASE("equal traffic gives equal requests in every format, however its bytes arrive") {
  constexpr uint32_t kRate = 3'000;
  Random random(1);
  std::string oracle, twitter, keys, csv = "key,time,size\n",
                                     meta = "op_time,key,op,op_count,size\n";
  std::map<uint64_t, KeyId> ids;
  std::vector<Request> expected;
  for (uint32_t i = 0; i < 8 * kRate; ++i) {
    // Numbers of every length, with the low ones alone at first.
    const uint64_t drawn = random.Below(random.Below(9'000) + 1);
    const uint64_t id = i < kRate || drawn % 2 == 0 ? drawn : Mix(drawn) >> (drawn % 60);
    const std::string key = std::to_string(id), second = std::to_string(i / kRate);
    oracle += OracleRecordOf(i / kRate, id, 100);
    csv += key + "," + second + ",100\n";
    twitter += second + "," + key + "," + std::to_string(key.size()) + ",100,1,get,0\n";
    meta += second + "," + key + ",GET,1,100\n";
    keys += key + "\n";
    expected.push_back({.time_us = int64_t{i} * kUsPerSecond / kRate,
                        .key = ids.try_emplace(id, ids.size()).first->second,
                        .value_bytes = 100,
                        .key_bytes = static_cast<uint16_t>(key.size()),
                        .flags = Request::kFillOnMiss});
  }
  for (const std::string& bytes : {oracle, csv, twitter, meta, keys}) {
    for (const size_t step : {size_t{7}, SIZE_MAX}) {
      const Reading read(bytes, {.rate = kRate}, step);
      CAPTURE(NameOf(read.trace->format()));
      CHECK(read.requests == expected);
      CHECK(std::ranges::all_of(ids, [&](const auto& pair) {
        const std::string name = std::to_string(pair.first);
        return read.trace->names().NameOf(pair.second) == name &&
               read.trace->names().Find(name, 0) == pair.second;
      }));
      CHECK_FALSE(read.trace->names().Find("007", 0));
    }
  }
}

TEST_CASE("a cut oracleGeneral record is left out, and noted") {
  const Reading read(OracleRecordOf(1, 2, 3) + "abc");
  CHECK(read.requests.size() == 1);
  CHECK_HAS(read.notes, "The last 3 bytes");
}

TEST_CASE("a second with too many requests is not held for ever") {
  ArrivalClock clock(std::nullopt);
  std::vector<Request> requests(ArrivalClock::kMaxSpread + 2);
  CHECK(clock.Settle(requests, false) == requests.size());
  CHECK(requests[ArrivalClock::kMaxSpread / 2].time_us == 500'000);
  CHECK(requests.back().time_us == 999'999);
}

// Overwrites, removes or repeats a few stretches.
std::string Damaged(std::string text, Random& random) {
  constexpr std::string_view kTelling = "\"\\,;:.-=\n\r 09ex[]\x1B\xFF";
  for (uint32_t edits = 1 + random.Below(3); edits > 0 && !text.empty(); --edits) {
    const size_t at = random.Below(static_cast<uint32_t>(text.size()));
    const uint32_t kind = random.Below(3);
    if (kind == 0) text[at] = kTelling[random.Below(kTelling.size())];
    if (kind == 1) text.erase(at, random.Below(12));
    if (kind == 2) text.insert(at, text.substr(at, random.Below(24)));
  }
  return text;
}

TEST_CASE("damaged input gives valid results or a harmless refusal") {
  const auto check = [](const std::string& sample, auto accepts) {
    int accepted = 0;
    constexpr int kTries = 400;
    for (int seed = 0; seed < kTries; ++seed) {
      Random random(static_cast<uint64_t>(seed));
      CAPTURE(seed);
      accepted += accepts(Damaged(sample, random)) ? 1 : 0;
    }
    CHECK(accepted > kTries / 50);
  };
  const auto as_trace = [](const std::string& text) { return checks::CheckTrace(text, {}); };
  for (const char* name : {"trace.csv", "twitter.csv", "meta.csv", "keys.txt", "monitor.log"}) {
    CAPTURE(name);
    check(Sample(name), as_trace);
  }
  check(OracleRecordOf(1, 7, 10) + OracleRecordOf(1, 8, 10) + OracleRecordOf(2, 7, 10),
        [](const std::string& bytes) {
          return checks::CheckTrace(bytes, TraceFormat::kOracleGeneral);
        });
  check(Sample("redis.conf"), checks::CheckConf);
  check(Sample("info.txt"), checks::CheckInfo);
}

}  // namespace
}  // namespace evictlab
