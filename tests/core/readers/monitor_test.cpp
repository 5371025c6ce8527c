#include <map>
#include <set>

#include "base/random.h"
#include "reading.h"
#include "server/commands/words.h"
#include "server/server.h"

namespace evictlab {
namespace {

// A log of the commands, one a second, each from its own client.
std::string LogOf(const std::vector<std::string>& commands) {
  std::string log;
  for (size_t i = 0; i < commands.size(); ++i) {
    log += std::to_string(1'000 + i) + ".000001 [0 10.0.0.1:" + std::to_string(i) + "]";
    for (const std::string& word : SplitWords(commands[i]).value_or(std::vector<std::string>()))
      log += " " + Quote(word);
    log += "\n";
  }
  return log;
}

// What each read finds when the commands are replayed: "+" for a hit and "-" for a miss.
std::string Finds(const std::vector<std::string>& commands) {
  const Reading read(LogOf(commands));
  Server server(Settings(), 1, read.trace->start_us());
  std::string finds;
  for (const Request& request : read.requests) {
    server.Serve(request);
    if (request.op <= Op::kPeek)
      finds += server.keyspace().Find(request.key) == kNoSlot ? '-' : '+';
  }
  return finds;
}

TEST_CASE("a MONITOR log gives its commands as they stand") {
  const Reading read(Sample("monitor.log"), {.with_origins = true});
  CHECK(read.trace->start_us() == 1'700'000'000'000'000);
  CHECK(read.requests[0] == Request{.time_us = 1'700'000'000'000'200, .key_bytes = 6});
  CHECK(read.requests[1] == Request{.time_us = 1'700'000'000'000'300,
                                    .ttl_ms = 60'000,
                                    .value_bytes = 13,
                                    .key_bytes = 6,
                                    .op = Op::kSet});
  CHECK(read.KeyOf(3) == "page:2");
  CHECK(read.requests[4].db == 2);
  CHECK(read.notes == "Of 18 commands, 16 modelled, 1 approximated and 1 ignored.\n");

  REQUIRE(read.origins.size() == read.requests.size());
  CHECK(read.origins[2].client == 1);
  CHECK(read.origins[2].written_before);
  CHECK_FALSE(read.origins[3].written_before);
  CHECK(read.trace->commands()[read.origins[7].command].name == "RPUSH");
  CHECK(read.origins[7].scripted);
  CHECK(read.origins[7].client == 0);
}

TEST_CASE("a log reads the same however it was saved or stopped") {
  const std::string clean = Sample("monitor.log");
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + Replaced(clean, "\n", "\r\n"), Replaced(clean, "\n1", " \r\n\n+1"),
        "Warning: Using a password on the command line is unsafe.\n" + clean + "^C\n",
        clean + "17000", clean + "1700000003.000000 [0 127.0.0.1:1] \"SET\" \"a\" \"cut\\x",
        clean + "1700000003.000000 [0 127.0.0.1:1] \"GET\" \"a\nError: Server closed the "
                "connection\n"}) {
    CAPTURE(variant);
    CHECK(Reading(variant).requests == Reading(clean).requests);
  }
  CHECK_HAS(Reading(clean + "17000").notes, "The last line is cut short");
}

TEST_CASE("a broken line within a log is refused, and not quoted") {
  const std::string refusal = Refusal(Replaced(Sample("monitor.log"), "\"hunter2\"", "\"hunter2"));
  CHECK_HAS(refusal, "input, line 2: This is not a line of MONITOR output");
  CHECK(refusal.find("hunter2") == std::string::npos);
  CHECK_HAS(Refusal(LogOf({"GET a", "GET " + std::string(70'000, 'k')})),
            "line 2: The key is longer");
}

TEST_CASE("keys are decoded, and unknown commands are named") {
  const Reading read(LogOf({R"(GET "a\x00\n\"商")", "BF.ADD f x", "b840fc02d524 x"}));
  CHECK(read.KeyOf(0) == std::string("a\0\n\"商", 7));
  CHECK(read.requests[0].key_bytes == 7);
  CHECK_HAS(read.notes, "may use keys: BF.ADD, (others).");
}

TEST_CASE("TTLs follow the commands that set, keep and drop them") {
  CHECK(Finds({"SET k v PX 1500", "GET k", "GET k"}) == "+-");
  CHECK(Finds({"SETEX k 2 v", "SET k w KEEPTTL", "PING", "GET k"}) == "-");
  CHECK(Finds({"SETEX k 2 v", "GETSET k w", "PING", "GET k"}) == "++");
  CHECK(Finds({"SET k v", "EXPIREAT k 1003", "TTL k", "PING", "TTL k"}) == "+-");
  CHECK(Finds({"SET k v EX 99", "EXPIRE k 1 GT", "EXPIRE k 1 NX", "PING", "GET k"}) == "+");
  CHECK(Finds({"SET k v", "GETEX k PX 500", "GET k", "SET k v EX 0", "SET k v XX", "GET k"}) ==
        "+--");
  CHECK(Finds({"SET a v PX 2500", "RENAME a b", "MGET a b", "GET b"}) == "-+-");
  CHECK(Finds({"SET a v", "MSETNX a 1 b 2", "EXISTS a b", "GETDEL a", "GET a"}) == "+-+-");
}

TEST_CASE("a collection vanishes with its last member") {
  CHECK(Finds({"HSET k a 1 b 2", "HDEL k a a", "HGET k a", "HDEL k b", "HLEN k"}) == "+-");
  CHECK(Finds({"RPUSH k a b a c", "LREM k 0 a", "LTRIM k 1 -1", "LLEN k", "RPOP k", "LLEN k"}) ==
        "+-");
  CHECK(Finds({"LPUSH a x", "RPOPLPUSH a a", "LLEN a", "RPOPLPUSH a b", "EXISTS a b"}) == "+-+");
  CHECK(Finds({"ZADD k 1 a 2 b", "ZINCRBY k 5 a", "ZPOPMIN k", "ZREMRANGEBYSCORE k 0 (6", "ZCARD k",
               "ZREM k a", "ZCARD k"}) == "+-");
  CHECK(Finds({"SADD a x y", "SADD b y", "SDIFFSTORE c b a", "SINTERSTORE d a b", "EXISTS c d"}) ==
        "++++-+");
  CHECK(Finds({"XADD k * f v", "XTRIM k MAXLEN 0", "XLEN k"}) == "+");
  CHECK(Finds({"SADD k a", "PEXPIRE k 1", "SADD k b", "SREM k b", "SCARD k"}) == "-");
  CHECK(Finds({"SADD k a", "FLUSHALL", "SADD k b", "SREM k b", "SCARD k"}) == "-");
  CHECK(Finds({"SET k v", "LPUSH k a", "LPOP k", "GET k"}) == "+");
}

TEST_CASE("a waiting client takes what is pushed, until its timeout") {
  CHECK(Finds({"BLPOP q 0", "RPUSH q a", "LLEN q", "RPUSH q a", "LLEN q"}) == "-+");
  CHECK(Finds({"BZPOPMIN q 0.5", "ZADD q 1 a", "ZCARD q"}) == "+");
}

TEST_CASE("integers and growing strings have their sizes") {
  const Reading read(LogOf({"SET n 9999", "INCR n", "APPEND n abc", "SETRANGE n 100 x"}));
  CHECK(read.requests[0].flags == (Request::kInteger | Request::kSmallInteger));
  CHECK(read.requests[1].flags == Request::kInteger);
  CHECK(read.requests[2].value_bytes == 8);
  CHECK(read.requests[3].value_bytes == 101);
}

TEST_CASE("random changes to sorted sets leave the keys that a naive model has") {
  Random random(5);
  std::map<std::string, std::map<std::string, uint32_t>> model;
  std::vector<std::string> commands;
  std::string expected;
  for (int i = 0; i < 3'000; ++i) {
    const std::string key = std::to_string(random.Below(3)), name = std::to_string(random.Below(4));
    const uint32_t score = random.Below(4);
    auto& members = model[key];
    switch (random.Below(5)) {
      case 0:
        commands.push_back("ZREM " + key + " " + name);
        members.erase(name);
        break;
      case 1:
        commands.push_back("ZREMRANGEBYSCORE " + key + " " + std::to_string(score) + " +inf");
        std::erase_if(members, [&](const auto& member) { return member.second >= score; });
        break;
      case 2:
        commands.push_back("ZPOPMIN " + key);
        if (!members.empty())
          members.erase(
              std::ranges::min_element(members, {}, [](const auto& m) { return m.second; }));
        break;
      default:
        commands.push_back("ZADD " + key + " " + std::to_string(score) + " " + name);
        members[name] = score;
    }
    commands.push_back("ZCARD " + key);
    expected += members.empty() ? '-' : '+';
  }
  CHECK(Finds(commands) == expected);
}

}  // namespace
}  // namespace evictlab
