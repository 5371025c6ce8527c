#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "scenario_fixture.h"
#include "traffic/scenario/samplers.h"

namespace evictlab {
namespace {

using doctest::Approx;
using Numbers = std::vector<int>;

const char* const kEverything = R"(
  "streams": [
    {"name": "z", "pattern": "zipf", "keys": 1000000, "alpha": 0.7, "rate": 300, "preload": 50,
     "size": {"mean": 500, "sigma": 1}, "ttl": ["1s", "none"], "jitter": "1s"},
    {"name": "d", "shares": "z", "op": "del", "rate": 20},
    {"name": "h", "pattern": "hot-set", "keys": 500, "hot-keys": 20, "move-every": 2, "rate": 90},
    {"name": "u", "pattern": "unique", "db": 3, "rate": 99, "from": 1, "to": 2, "every": 3}],
  "events": [{"at": 2, "do": "scan", "every": 3}, {"at": 4, "do": "set", "key": "x"},
             {"at": 5, "do": "client-buffers", "size": "1mb", "over": 1}])";

TEST_CASE("scan, loop and unique go through their keys in order") {
  const std::string steady = R"("rate": 0.5, "arrivals": "steady", )";
  CHECK(Traffic(WithStream(steady + R"("pattern": "scan", "keys": 3)")).Numbers() ==
        Numbers{1, 2, 3});
  CHECK(Traffic(WithStream(steady + R"("pattern": "loop", "keys": 3, "first-key": 7)")).Numbers() ==
        Numbers{7, 8, 9, 7, 8});
  CHECK(Traffic(WithStream(steady + R"("pattern": "unique", "preload": 2)")).Numbers() ==
        Numbers{1, 2, 3, 4, 5, 6, 7});
  CHECK(Traffic(WithStream(steady + R"("pattern": "scan", "keys": 2, "every": 6)")).Numbers() ==
        Numbers{1, 2, 1, 2});
}

TEST_CASE("a stream runs within its window, which can repeat") {
  std::vector<int64_t> times_ms;
  for (const Request& request : Traffic(WithStream(R"("keys": 9, "rate": 2, "arrivals": "steady",
                                                      "from": 1, "to": 2, "every": 4)"))
                                    .requests) {
    times_ms.push_back(request.time_us / kUsPerMs);
  }
  CHECK(times_ms == std::vector<int64_t>{1000, 1500, 5000, 5500, 9000, 9500});
}

TEST_CASE("preloading ends before any stream starts") {
  const Traffic traffic(With(R"("streams": [{"name": "a", "keys": 5, "rate": 1e5, "to": "1ms"},
                                            {"name": "b", "keys": 50, "preload": true}])"));
  REQUIRE(traffic.requests.size() > 60);
  for (size_t i = 0; i < traffic.requests.size(); ++i) {
    CHECK(traffic.requests[i].op == (i < 50 ? Op::kSet : Op::kGet));
  }
}

TEST_CASE("Poisson gaps have the mean and the tail of an exponential") {
  const GapSampler gaps;
  Random random(1);
  constexpr int kDraws = 400'000;
  double sum = 0;
  double over_one = 0;
  double over_eight = 0;
  for (int i = 0; i < kDraws; ++i) {
    const double gap = gaps.Draw(random);
    sum += gap;
    over_one += gap > 1 ? 1 : 0;
    over_eight += gap > 8 ? 1 : 0;
  }
  CHECK(std::abs(sum / kDraws - 1) < 0.005);
  CHECK(std::abs(over_one / kDraws - std::exp(-1)) < 0.004);
  CHECK(std::abs(over_eight - kDraws * std::exp(-8)) < 40);
}

TEST_CASE("Zipf ranks follow the law in every decade") {
  constexpr uint32_t kKeys = 100'000;
  constexpr int kDraws = 100'000;
  for (const double alpha : {0.0, 0.9, 1.0, 2.0}) {
    const auto decade = [](uint32_t rank) { return static_cast<size_t>(std::log10(rank + 1.5)); };
    std::array<double, 6> weight{};
    std::array<double, 6> drawn{};
    double total = 0;
    for (uint32_t rank = 0; rank < kKeys; ++rank) {
      weight[decade(rank)] += std::pow(rank + 1, -alpha);
      total += std::pow(rank + 1, -alpha);
    }
    const ZipfSampler zipf(kKeys, alpha);
    Random random(2);
    for (int i = 0; i < kDraws; ++i) ++drawn.at(decade(zipf.Draw(random)));
    for (size_t i = 0; i < drawn.size(); ++i) {
      const double expected = kDraws * weight[i] / total;
      CHECK(std::abs(drawn[i] - expected) <= 4 * std::sqrt(expected) + 1);
    }
  }
}

TEST_CASE("the hot set takes its share and moves on") {
  const Traffic traffic(WithStream(R"("pattern": "hot-set", "keys": 10000, "hot-keys": 10,
                                      "hot-share": 0.8, "move-every": "5s", "rate": 500)"));
  double hot = 0;
  for (const Request& request : traffic.requests) {
    hot += (traffic.NumberOf(request) - 1) / 10 == request.time_us / (5 * kUsPerSecond) ? 1 : 0;
  }
  CHECK(hot / static_cast<double>(traffic.requests.size()) == Approx(0.8).epsilon(0.015));
}

TEST_CASE("sizes and TTLs follow their distributions") {
  const Traffic traffic(WithStream(R"("keys": 20000, "preload": true,
      "size": {"mean": 1000, "sigma": 1},
      "ttl": [{"value": "1s", "weight": 3}, {"value": "none", "weight": 1}])"));
  std::vector<uint32_t> sizes;
  double sum = 0;
  double lasting = 0;
  for (const Request& request : traffic.requests) {
    sizes.push_back(request.value_bytes);
    sum += request.value_bytes;
    lasting += request.ttl_ms == 0 ? 1 : 0;
  }
  std::ranges::sort(sizes);
  CHECK(sum / 20'000 == Approx(1000).epsilon(0.03));
  CHECK(sizes[10'000] == Approx(1000 * std::exp(-0.5)).epsilon(0.03));
  CHECK(lasting == Approx(5'000).epsilon(0.04));

  std::set<uint32_t> seen;
  for (const Request& request :
       Traffic(WithStream(R"("keys": 99, "preload": true, "size": {"min": 3, "max": 5})"))
           .requests) {
    seen.insert(request.value_bytes);
  }
  CHECK(seen == std::set<uint32_t>{3, 4, 5});
}

TEST_CASE("a shared deadline is shared, and jitter changes nothing but TTLs") {
  const std::string fields = R"("keys": 50, "rate": 50, "deadline": "4s")";
  const Traffic plain(WithStream(fields));
  Traffic jittered(WithStream(fields + R"(, "jitter": "1s")"));
  REQUIRE(plain.requests.size() == jittered.requests.size());
  std::set<int64_t> deadlines_ms;
  std::set<int64_t> added_ms;
  for (size_t i = 0; i < plain.requests.size(); ++i) {
    const Request& request = plain.requests[i];
    deadlines_ms.insert(request.time_us / kUsPerMs + request.ttl_ms);
    added_ms.insert(std::exchange(jittered.requests[i].ttl_ms, request.ttl_ms) - request.ttl_ms);
  }
  CHECK(deadlines_ms == std::set<int64_t>{4'000, 8'000, 12'000});
  CHECK(plain.requests == jittered.requests);
  CHECK(added_ms.size() > 300);
  CHECK(*added_ms.begin() >= 0);
  CHECK(*added_ms.rbegin() < 1'000);
}

TEST_CASE("requests are in time order, and a key keeps its name, size, database and class") {
  const Traffic traffic(With(kEverything));
  CHECK(std::ranges::is_sorted(traffic.requests, {}, &Request::time_us));
  std::vector<Request> first;
  for (const Request& request : traffic.requests) {
    if (!NamesKey(request.op)) continue;
    REQUIRE(request.key <= first.size());
    if (request.key == first.size()) first.push_back(request);
    CHECK(request.value_bytes == first[request.key].value_bytes);
    CHECK(request.key_class == traffic.source.catalog().ClassOf(request.key));
    CHECK(request.key_bytes == traffic.NameOf(request).size());
    CHECK(traffic.source.names().Find(traffic.NameOf(request), request.db) == request.key);
  }
  CHECK(traffic.source.names().ClassNames() == std::vector<std::string>{"z", "h", "u", "other"});
}

TEST_CASE("a key's size is its name's, on both sides of every power of ten") {
  for (int power = 10; power <= 100'000'000; power *= 10) {
    const Traffic traffic(
        WithStream(R"("keys": 2, "preload": true, "first-key": )" + std::to_string(power - 1)));
    REQUIRE(traffic.Numbers() == Numbers{power - 1, power});
    for (const Request& request : traffic.requests) {
      CHECK(request.key_bytes == traffic.NameOf(request).size());
    }
  }
}

TEST_CASE("a copy goes on alike, however the reads are split") {
  ScenarioSource source(With(kEverything), 5);
  std::vector<Request> batch(10'000);
  const int64_t pause_us = kScenarioStartUs + 5'500'000;
  CHECK(batch[source.ReadBefore(pause_us, batch) - 1].time_us < pause_us);
  CHECK(source.next_us() >= pause_us);
  ScenarioSource copy = source;
  CHECK(ReadAll(copy, 7) == ReadAll(source));
  CHECK(source.next_us() == kNeverUs);
  CHECK(Traffic(With(kEverything), 1).requests != Traffic(With(kEverything), 2).requests);
}

TEST_CASE("a stream is not disturbed by another") {
  const std::string stream = R"({"name": "k", "pattern": "zipf", "keys": 99, "rate": 20}])";
  Traffic both(With(R"("streams": [{"name": "new", "db": 1, "keys": 9, "rate": 20}, )" + stream));
  std::erase_if(both.requests, [](const Request& request) { return request.db == 1; });
  CHECK(both.Numbers() == Traffic(With(R"("streams": [)" + stream)).Numbers());
}

TEST_CASE("an endless source goes on from where the scenario stops") {
  const Scenario scenario = With(kEverything);
  ScenarioSource bounded(scenario, 1);
  ScenarioSource endless(scenario, 1, kNeverUs);
  const std::vector<Request> whole = ReadAll(bounded);
  std::vector<Request> batch(whole.size());
  endless.Read(batch);
  CHECK(batch == whole);
  CHECK(endless.Read(batch) == batch.size());
}

TEST_CASE("events become requests") {
  const std::vector<Request> requests = Traffic(With(R"("events": [
      {"at": 2, "do": "config-set", "settings": {"hz": 50, "maxmemory": "1mb"}},
      {"at": 1, "do": "flushdb", "db": 2},
      {"at": 3, "do": "client-buffers", "size": 1000},
      {"at": 4, "do": "client-buffers", "size": 3000, "over": "20ms"},
      {"at": 5, "do": "set-nx", "key": "job", "size": 7, "ttl": 2}])"))
                                            .requests;
  CHECK(requests == std::vector<Request>{
                        {.time_us = 1'000'000, .db = 2, .op = Op::kFlushDb},
                        ConfigSetRequest(2'000'000, {Setting::kHz, 50}),
                        ConfigSetRequest(2'000'000, {Setting::kMaxmemory, 1 << 20}),
                        {.time_us = 3'000'000, .ttl_ms = 1000, .op = Op::kClientBuffers},
                        {.time_us = 4'000'000, .ttl_ms = 1000, .op = Op::kClientBuffers},
                        {.time_us = 4'010'000, .ttl_ms = 2000, .op = Op::kClientBuffers},
                        {.time_us = 4'020'000, .ttl_ms = 3000, .op = Op::kClientBuffers},
                        {.time_us = 5'000'000,
                         .ttl_ms = 2000,
                         .value_bytes = 7,
                         .key_bytes = 3,
                         .op = Op::kSet,
                         .flags = Request::kIfAbsent},
                    });
}

TEST_CASE("the estimate is near what is generated") {
  const Scenario scenario = With(kEverything);
  const Traffic traffic(scenario);
  const ScenarioSize size = EstimateSize(scenario, scenario.duration_us);
  CHECK(size.requests == Approx(traffic.requests.size()).epsilon(0.05));
  CHECK(size.keys == Approx(traffic.source.catalog().size()).epsilon(0.15));
}

TEST_CASE("a typed name gets the id that its stream will use") {
  ScenarioSource source(
      WithStream(R"("pattern": "scan", "keys": 3, "key-size": 5, "rate": 99, "db": 1)"), 1);
  KeyCatalog& catalog = source.catalog();
  CHECK_FALSE(catalog.Find("k:003", 1));
  const KeyId third = catalog.Intern("k:003", 1);
  // Another spelling of the number, or another database, is another key.
  const std::set<KeyId> ids{third, catalog.Intern("k:3", 1), catalog.Intern("k:003", 0),
                            catalog.Intern("k:000", 1), catalog.Intern("", 1)};
  CHECK(ids == std::set<KeyId>{0, 1, 2, 3, 4});
  CHECK(catalog.NameOf(1) == "k:3");
  CHECK(catalog.ClassNames().at(catalog.ClassOf(1)) == "other");
  CHECK(ReadAll(source).at(2).key == third);
}

TEST_CASE("the catalog agrees with a map, and is only as large as the keys used") {
  KeyCatalog catalog;
  const auto family = catalog.AddFamily({.prefix = "k:"});
  std::map<uint32_t, KeyId> model;
  Random random(3);
  bool agrees = true;
  for (int i = 0; i < 30'000; ++i) {
    const uint32_t index = random.Below(i % 4 == 0 ? kMaxKeys : 40'000);
    const KeyId expected = model.try_emplace(index, static_cast<KeyId>(model.size())).first->second;
    agrees = agrees && catalog.Intern(family, index) == expected;
  }
  CHECK(agrees);
  CHECK(catalog.MemoryBytes() < 64 * std::ssize(model));
}

}  // namespace
}  // namespace evictlab
