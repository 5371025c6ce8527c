// What a real server cannot be asked: a clock that jumps, traffic beside the console, and
// Redis 5.0. Everything else is compared with real servers in tests/fidelity.
#include <doctest/doctest.h>

#include "console.h"

namespace evictlab {
namespace {

using doctest::Contains;
using Words = std::vector<std::string>;

TEST_CASE("a key is served in the millisecond of its deadline, and holds memory until it is met") {
  Console type;
  type("DEBUG SET-ACTIVE-EXPIRE 0");
  type("SET a hello PX 1500");
  CHECK(type("TTL a") == "(integer) 2");
  type("ADVANCE 1.5s");
  CHECK(type("PTTL a") == "(integer) 0");
  CHECK(type("GET a") == "\"hello\"");
  type("ADVANCE 1 ms");
  CHECK(type("KEYS *") == "(empty array)");
  CHECK(type("INFO simulator").c_str() == Contains("stale_keys:1\r\n"));
  CHECK(type("GET a") == "(nil)");
  CHECK(type("DBSIZE") == "(integer) 0");
}

TEST_CASE("periodic deletion runs once it is turned back on") {
  Console type;
  type("DEBUG SET-ACTIVE-EXPIRE 0");
  type("SET a 1 EX 1");
  type("ADVANCE 1h");
  CHECK(type("DBSIZE") == "(integer) 1");
  type("DEBUG SET-ACTIVE-EXPIRE 1");
  type("ADVANCE 100ms");
  CHECK(type("DBSIZE") == "(integer) 0");
}

TEST_CASE("an LFU counter loses one a minute") {
  Console type;
  type("CONFIG SET maxmemory-policy allkeys-lfu lfu-log-factor 0");
  type("SET a x");
  type("10 GET a");
  CHECK(type("OBJECT FREQ a") == "(integer) 15");
  type("ADVANCE 3m");
  CHECK(type("OBJECT FREQ a") == "(integer) 12");
}

TEST_CASE("a value that traffic writes over a typed one reads as a placeholder") {
  Console type;
  type("SET a abc");
  type("ADVANCE 1s");
  type.server().Serve({.time_us = type.now_us(),
                       .key = type.Identify("a", 0).id,
                       .value_bytes = 3,
                       .key_bytes = 1,
                       .op = Op::kSet});
  CHECK(type("GET a") == "\"xxx\"");
  CHECK(type("APPEND a yz") == "(integer) 5");
  CHECK(type("GET a") == "\"xxxyz\"");
}

TEST_CASE("a copy goes its own way") {
  Console type;
  type("SET a 1");
  Console fork = type;
  fork("INCR a");
  CHECK(type("GET a") == "\"1\"");
  CHECK(fork("GET a") == "\"2\"");
}

TEST_CASE("max-keys makes room for typed keys") {
  Console type;
  type("CONFIG SET max-keys 2");
  type("MSET a 1 b 2");
  CHECK(type("SET c 3").starts_with("(error) OOM"));
  type("CONFIG SET maxmemory-policy ideal-lru");
  type("GET a");
  CHECK(type("SET c 3") == "OK");
  CHECK(type("MGET a b c") == "1) \"1\"\n2) (nil)\n3) \"3\"");
}

TEST_CASE("Redis 5.0 lacks later commands, and its EXISTS touches") {
  Console type("redis-5.0");
  CHECK(type("GETDEL a") ==
        "(error) ERR unknown command `GETDEL`, with args beginning with: `a`, ");
  CHECK(type("SET a x KEEPTTL") == "(error) ERR syntax error");
  type("CONFIG SET maxmemory-policy allkeys-lfu");
  type("SET a x");
  type("EXISTS a");
  CHECK(type("OBJECT FREQ a") == "(integer) 6");
}

TEST_CASE("the simulator's own mistakes are replies, in the reader's language") {
  Console type;
  CHECK(type("ADVANCE soon").c_str() == Contains("such as 250ms"));
  CHECK(type("ADVANCE -1s", Language::kChinese).c_str() == Contains("时长"));
  CHECK(type("ADVANCE 70000d").c_str() == Contains("2200"));
  CHECK(type("CONFIG SET maxmemory-policy belady").starts_with("(error) ERR"));
  CHECK(type("GET " + std::string(70'000, 'k')).c_str() == Contains("65,535"));
  CHECK(type("HELP gte").c_str() == Contains("Did you mean"));
  CHECK(type("\"\\x1b[2J\"") == "(error) ERR unknown command '\\x1b[2J'");
}

TEST_CASE("completion follows the version and the case typed") {
  Console type;
  const auto complete = [&](std::string_view line) { return CompleteCommand(line, type.server()); };
  CHECK(complete("adv") == Words{"advance"});
  CHECK(complete("CON") == Words{"CONFIG"});
  CHECK(complete("config ") == Words{"GET", "SET", "RESETSTAT"});
  CHECK(complete("SET a b K") == Words{"KEEPTTL"});
  CHECK(complete("config set maxmemory-p") == Words{"maxmemory-policy"});
  CHECK(complete("config set maxmemory-policy allkeys-lr") == Words{"allkeys-lru", "allkeys-lrm"});
  CHECK(complete("help pers") == Words{"persist"});
  CHECK(complete("GET \"open").empty());
  CHECK(CompleteCommand("GETD", Console("redis-5.0").server()).empty());
}

}  // namespace
}  // namespace evictlab
