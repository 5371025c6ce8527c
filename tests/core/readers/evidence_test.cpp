#include <map>

#include "reading.h"
#include "traffic/evidence/conf.h"
#include "traffic/evidence/info.h"
#include "traffic/trace/recognise.h"

namespace evictlab {
namespace {

std::string Spelt(const Assignments& assignments) {
  std::string text;
  for (const auto [setting, value] : assignments) {
    text += std::string(Describe(setting).name) + "=" + SpellSettingValue(setting, value) + " ";
  }
  return text;
}

std::string ConfOf(const std::string& text) { return Spelt(ReadConf({"conf", text}).assignments); }
Info InfoOf(const std::string& text) { return ReadInfo({"info", text}); }

TEST_CASE("a redis.conf gives the settings that concern us") {
  const std::string clean = Sample("redis.conf");
  CHECK(ConfOf(clean) ==
        "maxmemory=200mb maxmemory-policy=allkeys-lfu maxmemory-samples=10 hz=20 dynamic-hz=yes ");
  CHECK(ConfOf("\xEF\xBB\xBF" + Replaced(clean, "\n", " # why\r\n")) == ConfOf(clean));
  CHECK(ConfOf("MAXMEMORY\t'200M'\nmaxmemory-clients 5%\nprofile x\nrequirepass it's") ==
        "maxmemory=200000000 ");
  CHECK(ReadConf({"conf", "dynamic-hz yes"}).For(kProfiles.back()).empty());
}

TEST_CASE("CONFIG GET is read in each of redis-cli's forms") {
  for (const std::string text :
       {"requirepass\n\nmaxmemory\n1048576\nsave\n3600 1\nhz\n20\n",
        "> config get *\n 1) \"maxmemory\"\n 2) \"1048576\"\n 3) \"hz\"\n 4) \"20\"\n",
        "1# \"maxmemory\" => \"1048576\"\n2# \"hz\" => \"20\"\n",
        R"("dir","a\"b,","maxmemory","1048576","save","","hz","20")",
        R"({"maxmemory":"1048576","hz":"20"})"}) {
    CAPTURE(text);
    CHECK(RecogniseInput(text) == InputKind::kConf);
    CHECK(ConfOf(text) == "maxmemory=1mb hz=20 ");
  }
}

TEST_CASE("includes are read in place, to a limited depth") {
  const std::map<std::string, std::string, std::less<>> files{
      {"a b.conf", "hz 2\ninclude c"}, {"c", "hz 3"}, {"bad", "\nhz x"}, {"loop", "include loop"}};
  const auto read = [&](const std::string& text) {
    return ReadConf({"main", text}, [&](std::string_view name, std::string_view) {
      return std::vector<Document>{{std::string(name), files.find(name)->second}};
    });
  };
  CHECK(Spelt(read("hz 1\ninclude \"a b.conf\"\nhz 4").assignments) == "hz=1 hz=2 hz=3 hz=4 ");
  CHECK(RefusalOf([&] { read("include bad"); }).starts_with("bad, line 2: "));
  CHECK_HAS(RefusalOf([&] { read("include loop"); }), "nest more than 16 deep");
  CHECK_HAS(RefusalOf([] { ConfOf("include c"); }), "cannot be read from here");
}

TEST_CASE("a bad setting is refused with its line, and no neighbour is quoted") {
  CHECK_HAS(RefusalOf([] { ConfOf("\nmaxmemory 100 mb"); }),
            "conf, line 2: maxmemory takes one value");
  CHECK_HAS(RefusalOf([] { ConfOf("maxmemory-polcy allkeys-lru"); }),
            "Did you mean maxmemory-policy?");
  CHECK_HAS(RefusalOf([] { ConfOf("maxmemory-policy allkey-lru"); }), "allkeys-lru");
  CHECK(RefusalOf([] { ConfOf("maxmemory\nrequirepass hunter2"); }).find("hunter2") ==
        std::string::npos);
  CHECK_HAS(RefusalOf([] { ConfOf(Sample("info.txt")); }), "neither a redis.conf");
  CHECK_HAS(RefusalOf([] { ConfOf(Sample("trace.csv")); }), "neither a redis.conf");
}

TEST_CASE("INFO gives its settings, counters and keyspace") {
  for (const std::string& text :
       {Sample("info.txt"), "\xEF\xBB\xBF" + Replaced(Sample("info.txt"), "\n", "\r\n")}) {
    const Info info = InfoOf(text);
    CHECK(Spelt(info.assignments) ==
          "profile=redis-7.2 maxmemory-policy=allkeys-lru maxmemory=200mb hz=10 clients=12 ");
    CHECK(info.Integer("used_memory") == 209'000'000);
    CHECK(info.keys() == 250'000);
    CHECK(info.expires() == 1'000);
    CHECK(info.command_calls.at("get") == 1'000'000);
    CHECK(info.string_sizes.at(1).bytes == 1'024);
    CHECK(info.notes.at(0).English() ==
          "The server is Redis 7.0.15, and the nearest profile is redis-7.2.");
  }
}

TEST_CASE("a trimmed INFO gives what it has") {
  const Info info = InfoOf(
      "$ redis-cli info | grep -e hits -e human\n  keyspace_hits: 1,200\nmaxmemory_human:1.50G\n");
  CHECK(info.Integer("keyspace_hits") == 1'200);
  CHECK_FALSE(info.Integer("keyspace_misses"));
  CHECK_FALSE(info.keys());
  CHECK(Spelt(info.assignments) == "maxmemory=1536mb ");
}

TEST_CASE("each version has its nearest profile") {
  for (const auto& [lines, profile] : std::vector<std::pair<std::string, std::string>>{
           {"redis_version:3.2.12", "redis-5.0"},
           {"redis_version:6.0.20", "redis-6.2"},
           {"redis_version:8.0.3", "redis-7.4"},
           {"redis_version:10.0.0", "redis-8.8"},
           {"redis_version:7.2.4\nvalkey_version:8.0.1", "redis-7.4"},
           {"valkey_version:9.0.0\nredis_version:7.2.4", "valkey-9.1"}}) {
    CHECK(Spelt(InfoOf(lines).assignments) == "profile=" + profile + " ");
  }
}

TEST_CASE("a damaged INFO is refused") {
  CHECK_HAS(RefusalOf([] { InfoOf("evicted_keys:1\nkeyspace_hits:12k"); }),
            "info, line 2: keyspace_hits has a value");
  CHECK_HAS(RefusalOf([] { InfoOf("keyspace_hits:1\nkeyspace_hits:2"); }), "a file of its own");
  CHECK_HAS(RefusalOf([] { InfoOf("NOAUTH Authentication required."); }), "not the output of INFO");
}

}  // namespace
}  // namespace evictlab
