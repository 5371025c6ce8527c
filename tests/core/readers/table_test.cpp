#include "reading.h"

namespace evictlab {
namespace {

using Times = std::vector<int64_t>;
constexpr uint8_t kFill = Request::kFillOnMiss;

TEST_CASE("each column of the trace CSV reaches its request") {
  const Reading read(
      "time,op,key,size,ttl,db\n"
      "7.000250,get,user:42,600,300,0\n"
      "7.5,get,user:42,,300,0\n"
      "8,set,user:42,0,0.0004,3\n"
      "9,expire,user:42,5,1.5,3\n"
      "10,expire,user:42,,0,3\n"
      "11,,user:7,1,,\n"
      "12,del,user:7,9,9,0\n");
  CHECK(read.trace->start_us() == 7'000'000);
  CHECK(read.requests ==
        std::vector<Request>{
            {.time_us = 7'000'250,
             .ttl_ms = 300'000,
             .value_bytes = 600,
             .key_bytes = 7,
             .flags = kFill},
            {.time_us = 7'500'000, .key_bytes = 7},
            {.time_us = 8'000'000, .ttl_ms = 1, .key = 1, .key_bytes = 7, .db = 3, .op = Op::kSet},
            {.time_us = 9'000'000,
             .ttl_ms = 1'500,
             .key = 1,
             .key_bytes = 7,
             .db = 3,
             .op = Op::kExpire},
            {.time_us = 10'000'000, .key = 1, .key_bytes = 7, .db = 3, .op = Op::kPersist},
            {.time_us = 11'000'000, .key = 2, .value_bytes = 1, .key_bytes = 6, .flags = kFill},
            {.time_us = 12'000'000, .key = 2, .key_bytes = 6, .op = Op::kDelete}});
  CHECK(read.trace->names().Find("user:42", 3) == 1U);
  CHECK_FALSE(read.trace->names().Find("user:7", 3));
  CHECK(read.notes.empty());
}

TEST_CASE("without sizes or times, misses are stored at the stated size and rate") {
  const Reading read("key\na\nb\na\n", {.rate = 4, .default_value_bytes = 64});
  CHECK(read.Times() == Times{0, 250'000, 500'000});
  CHECK(read.requests[2] ==
        Request{.time_us = 500'000, .value_bytes = 64, .key_bytes = 1, .flags = kFill});
  CHECK_HAS(read.notes, "4 a second");
  CHECK_HAS(read.notes, "64 bytes");
}

TEST_CASE("whole seconds are spread, until the clock shows a fraction") {
  CHECK(Reading("time,key\n5,a\n5,b\n5,c\n9,a\n9,b\n").Times() ==
        Times{5'000'000, 5'333'333, 5'666'666, 9'000'000, 9'500'000});
  CHECK(Reading("time,key\n0,a\n0,b\n0.5,c\n2,a\n2,b\n").Times() ==
        Times{0, 0, 500'000, 2'000'000, 2'000'000});
}

TEST_CASE("slight disorder is kept in place, and an unsorted file is refused") {
  const Reading read("time,key\n1.5,a\n1.25,b\n2.5,c\n");
  CHECK(read.Times() == Times{1'500'000, 1'500'000, 2'500'000});
  CHECK_HAS(read.notes, "1 request is stamped earlier");
  CHECK_HAS(Refusal("time,key\n9,a\n2,b\n"), "input, line 3: The time goes back by 7 s");
}

TEST_CASE("a CSV as spreadsheets and people save it gives the clean file's requests") {
  const std::string clean = Sample("trace.csv");
  const std::string semicolons = Replaced(clean, ",", ";");
  const std::string quoted = "\"" + Replaced(Replaced(clean, ",", "\",\""), "\n", "\"\n\"") + "\"";
  const std::string titled =
      Replaced(clean, "time,op,key,size,ttl,db", "Time (s),Op,KEY,Size (bytes),TTL,DB");
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + Replaced(clean, "\n", "\r\n"), Replaced(clean, "\n", "\r"),
        clean.substr(0, clean.size() - 1), Replaced(clean, ",", "\t"), Replaced(clean, ",", " , "),
        "sep=;\n" + semicolons, Replaced(Replaced(semicolons, ".", ","), "1234,", "1.234,"), quoted,
        titled, "Cache requests,,,,,\n\n" + clean + ",,,,,\n  \n", Replaced(clean, "\n", ",\n"),
        Replaced(clean, "\n2.0", "\n\n# joined\ntime,op,key,size,ttl,db\n2.0"),
        Replaced(Replaced(clean, "get", "GET"), "del", "Delete"),
        Replaced(Replaced(clean, "0.000250", "2.5E-04"), ",600,", ",600.0,"),
        Replaced(Replaced(clean, "1500", "\"1,500\""), ",1800,", ",\"1,800\","),
        Replaced(clean, ",300,", ",5 min,"), Replaced(clean, "db\n", "db\ns,-,-,bytes,s,\n"),
        "```csv\n" + clean + "```\n", Replaced(clean, ",,,", ",NULL,-1,")}) {
    CAPTURE(variant);
    CHECK(Reading(variant).requests == Reading(clean).requests);
  }
}

TEST_CASE("times may be dates, or in the unit that their title names") {
  for (const std::string time : {"2023-11-14 22:13:20.25", "2023-11-14T22:13:20.250Z",
                                 "2023/11/15 6:13:20.25+08:00", "2023-11-14T17:13:20.25-0500"}) {
    CHECK(Reading("time,key\n" + time + ",a\n").Times() == Times{1'700'000'000'250'000});
  }
  const Reading read("time_ms,key,ttl_ms\n1700000000250,a,1500\n");
  CHECK(read.Times() == Times{1'700'000'000'250'000});
  CHECK(read.requests[0].ttl_ms == 1'500);
  CHECK(Reading("time,key,ttl\nms,,ms\n1700000000250,a,1500\n").requests == read.requests);
}

TEST_CASE("quotes keep separators, blanks and line ends in a key") {
  const Reading read("key,size\n\"a,b\",1\n\" c \",1\n\"d\"\"\ne\",1\n#f,1\n");
  CHECK(read.KeyOf(0) == "a,b");
  CHECK(read.KeyOf(1) == " c ");
  CHECK(read.KeyOf(2) == "d\"\ne");
  CHECK(read.KeyOf(3) == "#f");
}

TEST_CASE("a bad table is refused with its line and the cause") {
  for (const auto& [text, message] : std::vector<std::pair<std::string, const char*>>{
           {"1,get,a\n2,get,b\n", "line 1: No header names a \"key\" column"},
           {"key,szie\na,1\n", "line 1: There is no column \"szie\". Did you mean size?"},
           {"key,ttl_minutes\na,1\n", "The unit of the column"},
           {"time,key,timestamp\n1,a,1\n", "Two columns give the time"},
           {"op,key\nget,a\ngte,a\n", "line 3: There is no op \"gte\""},
           {"time,key\n01/02/2024,a\n", "line 2: The time \"01/02/2024\""},
           {"time,key\n1700000000250,a\n", "name the column time_ms"},
           {"time;key\n1,234;a\n", "decimal mark or a thousands separator"},
           {"key,size\na,1.5\n", "The size \"1.5\""},
           {"key,size\na,536870913\n", "from 0 to 536,870,912"},
           {"key,db\na,65536\n", "The db"},
           {"key,ttl\na,-5\n", "The ttl \"-5\""},
           {"key,size\n,5\n", "The key is empty"},
           {"key,size\na,b,5\n", "The row has 3 cells"},
           {"key,size\n\"a,5\nb,6\n", "line 2: A quote opens here"},
           {"key,size\na,\x1B[2J\n", "\"\\x1b[2J\""},
           {"key,size\n" + std::string(65'536, 'k') + ",1\n", "limit of 65,535 bytes"},
           {"key,size\n" + std::string(3 << 20, 'k'),
            "line 2: The line is longer than the limit of 1 MB"},
           {"time,key\n1,a\n#N/A,b\n", "line 3: The time \"#N/A\""},
           {"time,key\n", "It holds no requests"}}) {
    CHECK_HAS(Refusal(text), message);
  }
}

TEST_CASE("Twitter's rows need no header, and a refill takes the key's last TTL") {
  const Reading read(Sample("twitter.csv"));
  CHECK(read.trace->format() == TraceFormat::kTwitter);
  CHECK(read.requests[1] == Request{.time_us = 500'000,
                                    .ttl_ms = 30'000,
                                    .value_bytes = 120,
                                    .key_bytes = 8,
                                    .flags = kFill});
  CHECK(read.KeyOf(2) == "ns:b:z,9");
  CHECK(read.requests[2].flags == 0);
  CHECK(read.requests[3].flags == Request::kIfAbsent);
  CHECK(read.requests[4].op == Op::kUpdate);
  CHECK(Reading("time,key,key_size,value_size,client_id,operation,ttl\n" + Sample("twitter.csv"))
            .requests == read.requests);
}

TEST_CASE("each of Meta's rows stands for op_count requests") {
  const Reading read(Sample("meta.csv"));
  CHECK(read.trace->format() == TraceFormat::kMeta);
  REQUIRE(read.requests.size() == 7);
  CHECK(read.requests[1] == Request{.time_us = 100'333'333, .key_bytes = 48});
  CHECK(read.requests[5] == Request{.time_us = 101'500'000,
                                    .ttl_ms = 7'200'000,
                                    .value_bytes = 87,
                                    .key_bytes = 48,
                                    .flags = kFill});
  CHECK(read.requests[6].op == Op::kDelete);
}

}  // namespace
}  // namespace evictlab
