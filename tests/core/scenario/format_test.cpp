#include <doctest/doctest.h>

#include "base/error.h"
#include "base/random.h"
#include "scenario_fixture.h"
#include "traffic/scenario/builtin.h"

namespace evictlab {
namespace {

template <typename Step>
std::string Refusal(Step step) {
  try {
    step();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

void CheckRefused(const std::string& fields, const char* expected) {
  CHECK_THROWS_WITH_AS(With(fields), doctest::Contains(expected), InputError);
}

void CheckStreamRefused(const std::string& fields, const char* expected) {
  CHECK_THROWS_WITH_AS(WithStream(fields), doctest::Contains(expected), InputError);
}

TEST_CASE("an error gives the file, the line, the field and the nearest right word") {
  const auto parse = [](const std::string& stream) {
    return Refusal([&] {
      ParseScenario(
          "{\n\"format\": 1,\n\"duration\": 5,\n\"streams\": [{\n\"name\": \"page\", \"keys\": "
          "9,\n" +
              stream + "\n}]\n}",
          "shop.json");
    });
  };
  CHECK(parse(R"("rat": 5)") ==
        R"(shop.json:6: streams.page: there is no field "rat"; did you mean "rate"?)");
  CHECK(parse(R"("rate": -5)") ==
        "shop.json:6: streams.page.rate: expected a number from 0 to 10,000,000, but found -5");
  CHECK(parse(R"("size": 5)") == R"(shop.json:4: streams.page: "rate" is missing)");
  CHECK(parse(R"("rate": 5,)") == "shop.json:7: JSON allows no comma before this closing bracket");
  CHECK(parse(R"("rate": 5 "op")").starts_with("shop.json:6: this is not valid JSON"));
}

TEST_CASE("slips in settings, words and names are answered with the nearest right one") {
  CheckRefused(R"("settings": {"maxmemory-polcy": "allkeys-lru"})", "maxmemory-policy");
  CheckRefused(R"("settings": {"maxmemory-policy": "allkey-lru"})", "allkeys-lru");
  CheckStreamRefused(R"("pattern": "zifp")", R"(did you mean "zipf")");
  CheckRefused(R"("events": [{"at": 1, "do": "flush-db"}])", R"(did you mean "flushdb")");
  CheckRefused(R"("streams": [{"name": "page", "keys": 9, "rate": 1}],
                  "variants": {"v": {"streams": {"pgae": {"ttl": 1}}}})",
               R"(did you mean "page")");
  CHECK_THROWS_WITH(BuiltinScenario("ttl-avalanch"), doctest::Contains(R"("ttl-avalanche"?)"));
  CHECK_THROWS_WITH(BuiltinScenario("ttl-avalanche:jiter"), doctest::Contains(R"("jitter"?)"));
}

TEST_CASE("what would be ignored or ambiguous is refused") {
  CheckStreamRefused(R"("keys": 9, "rate": 1, "alpha": 1)", "only with");
  CheckStreamRefused(R"("keys": 9, "rate": 1, "jitter": 1)", "only with");
  CheckStreamRefused(R"("keys": 9, "rate": 1, "ttl": 1, "deadline": 1)", "not both");
  CheckStreamRefused(R"("keys": 9, "rate": 1, "op": "expire")", R"("ttl" is missing)");
  CheckStreamRefused(R"("keys": 9, "rate": 1, "Rate": 2)", "given twice");
  CheckStreamRefused(R"("keys": 9, "rate": 1, "from": 5, "to": 5)", "later than");
  CheckStreamRefused(R"("keys": 9, "rate": 1, "prefix": "v2")", "digit");
  CheckStreamRefused(R"("keys": 9, "rate": 1, "ttl": "0.5ms")", "from 1ms");
  CheckStreamRefused(R"("keys": 9, "rate": 1, "size": {"min": 9, "max": 1})", "must not be more");
  CheckStreamRefused(R"("keys": 9, "preload": 10)", "from 0 to 9");
  CheckRefused(R"("streams": [{"name": "a", "keys": 9, "rate": 1},
                              {"name": "b", "prefix": "a:", "keys": 9, "rate": 1}])",
               R"("shares": "a")");
  CheckRefused(R"("events": [{"at": 1, "do": "flushall", "db": 1}])", "takes only");
  CheckRefused(R"("events": [{"at": 1, "do": "config-set", "settings": {"databases": 2}}])",
               "while the server runs");
  CheckRefused(R"("settings": {"profile": "redis-5.0", "active-expire-effort": 3})", "s.json:1");
}

TEST_CASE("absurd input is refused before any work is done") {
  CheckStreamRefused(R"("keys": 1e12, "rate": 1)", "500,000,000");
  CheckStreamRefused(R"("keys": 9, "rate": 1, "size": "1gb")", "512mb");
  CheckStreamRefused(R"("keys": 9, "rate": 0.001, "to": "1us", "every": "1ms")", "less than one");
  CheckRefused(R"("title": )" + std::string(100, '['), "nested too deeply");
  CheckRefused(R"("title": ")" + std::string(kMaxScenarioBytes, 'x') + '"', "at most 1 MB");
  const Scenario busy = WithStream(R"("pattern": "unique", "rate": 1e6)");
  CHECK_THROWS_WITH(ScenarioSource(busy, 1, 1'000 * kUsPerSecond), doctest::Contains("keys"));
  CHECK_THROWS_WITH(ScenarioSource(busy, 1, kMaxScenarioUs), doctest::Contains("requests"));
}

TEST_CASE("a later format is refused as such, whatever else it holds") {
  CHECK_THROWS_WITH(ParseScenario(R"({"novelty": 1, "format": 2})", "s"),
                    doctest::Contains("update evictlab"));
  CHECK_THROWS_WITH(ParseScenario(R"({"duration": 1})", "s"), doctest::Contains(R"("format": 1)"));
}

TEST_CASE("a file as people type it gives the same requests as a clean one") {
  const Scenario clean = WithStream(
      R"("pattern": "hot-set", "keys": 1000, "hot-keys": 10, "rate": 50, "size": 2048, "ttl": 90)");
  const Scenario typed = ParseScenario(
      "\xEF\xBB\xBF// mine\r\n{\"Format\": \"1\", \"DURATION\": \"10 s\", /* one */ \"streams\": "
      R"([{"name": "k", "Pattern": "Hot_Set", "keys": 1e3, "hot_keys": 10.0, "rate": "50",
           "size": "2 KB", "TTL": "1m30s", "db": null}]})",
      "typed.json");
  CHECK(Traffic(typed).requests == Traffic(clean).requests);
}

TEST_CASE("a variant changes, adds and removes") {
  const std::string fields = R"(
    "settings": {"hz": 20, "maxmemory": "8mb"},
    "streams": [{"name": "a", "keys": 9, "rate": 1, "ttl": 5}, {"name": "b", "keys": 9, "rate": 1}],
    "events": [{"at": 1, "do": "flushall"}],
    "variants": {"fix": {
      "title": {"en": "Fixed", "zh": "已修复"}, "settings": {"hz": 50, "maxmemory": null},
      "streams": {"a": {"rate": 2, "ttl": null}, "b": null, "c": {"keys": 3, "rate": 4}},
      "events": []}})";
  CHECK(With(fields).streams[0].rate == 1);
  CHECK(With(fields).variants.at(0).title.In(Language::kChinese) == "已修复");
  const Scenario fixed = With(fields, "fix");
  CHECK(fixed.settings == Assignments{{Setting::kHz, 50}});
  REQUIRE(fixed.streams.size() == 2);
  CHECK(fixed.streams[0].rate == 2);
  CHECK(fixed.streams[0].ttl_ms.max == 0);
  CHECK(fixed.streams[1].name == "c");
  CHECK(fixed.events.empty());
  CHECK(Traffic(ParseScenario(fixed.json, "again")).requests == Traffic(fixed).requests);
}

TEST_CASE("a colon in a path does not start a variant") {
  CHECK(SplitVariant("a.json:redis-6.2").variant == "redis-6.2");
  CHECK(SplitVariant("a.json:fix").name == "a.json");
  CHECK(SplitVariant(R"(C:\runs\a.json)").variant.empty());
  CHECK(SplitVariant("run-12:30.json").variant.empty());
}

TEST_CASE("written scenarios keep their text") {
  const Scenario scenario = With(R"("title": "\"a\\b\"\n\u001b[0m 缓存")");
  CHECK(scenario.json.find('\x1b') == std::string::npos);
  CHECK(ParseScenario(scenario.json, "again").title.english == "\"a\\b\"\n\x1b[0m 缓存");
}

TEST_CASE("every built-in scenario reads back as it is written, and has both languages") {
  CHECK(BuiltinScenarioNames().front() == kDefaultScenario);
  for (const std::string_view name : BuiltinScenarioNames(true)) {
    const Scenario scenario = BuiltinScenario(name);
    CHECK(ParseScenario(scenario.json, name).json == scenario.json);
  }
  for (const std::string_view name : BuiltinScenarioNames()) {
    const Scenario scenario = BuiltinScenario(name);
    CAPTURE(scenario.name);
    CHECK_FALSE(scenario.title.chinese.empty());
    CHECK_FALSE(scenario.description.chinese.empty());
    for (const VariantInfo& variant : scenario.variants) CHECK_FALSE(variant.title.chinese.empty());
  }
}

TEST_CASE("a damaged file is either refused with its name or runs") {
  constexpr std::string_view kBytes = "{}[]\",:-0123456789e.ms \n\xff";
  Random random(7);
  for (const char* name : {"web-cache", "client-buffer", "lfu-new-keys"}) {
    const std::string whole = BuiltinScenario(name).json;
    for (int i = 0; i < 150; ++i) {
      std::string text = whole;
      text[random.Below(static_cast<uint32_t>(text.size()))] = kBytes[random.Below(kBytes.size())];
      const std::string outcome = Refusal([&] {
        std::array<Request, 16> batch;
        ScenarioSource(ParseScenario(text, "x.json"), 1).Read(batch);
      });
      CAPTURE(outcome);
      CHECK((outcome == "accepted" || outcome.starts_with("x.json:")));
    }
  }
}

}  // namespace
}  // namespace evictlab
