#include "study/inspect/inspect.h"

#include "reading.h"

namespace evictlab {
namespace {

Inspection InspectText(const std::string& text) {
  return Inspect(std::make_unique<BytesInMemory>(text), {.name = "input"});
}

std::string PagesOf(const std::vector<std::string>& texts) {
  std::vector<Inspection> files;
  for (const std::string& text : texts) files.push_back(InspectText(text));
  std::string html;
  for (const Page& page : InspectionPages(files)) html += HtmlPage(page);
  return html + InspectionJson(files);
}

TEST_CASE("a trace is summed up by class") {
  const auto trace = std::get<TraceSummary>(InspectText(Sample("trace.csv")).content);
  CHECK(trace.requests == 10);
  CHECK(trace.databases == 2);
  CHECK(trace.first_reads == 2);
  REQUIRE(trace.classes.size() == 2);
  CHECK(trace.classes[0].name == "user:*");
  CHECK(trace.classes[0].keys == 2);
  CHECK(trace.classes[0].reads == 5);
  CHECK(trace.classes[0].ttl_changes == 2);
  CHECK(trace.classes[0].value_bytes.mean() == 1'050);
  CHECK(trace.classes[1].ttl_ms.max() == 1'800'000);
  // The three keys get 4, 3 and 3 requests.
  CHECK(trace.hot_sets[0].keys == 2);
  CHECK(trace.hot_sets[1].keys == 3);
  CHECK(trace.growth.back().bytes == trace.hot_sets[1].bytes);
}

TEST_CASE("popularity that falls as 1 / rank is Zipf 1") {
  std::string keys;
  for (int rank = 1; rank <= 2'048; ++rank) {
    for (int i = 0; i < 2'048 / rank; ++i) keys += std::to_string(rank) + "\n";
  }
  const auto trace = std::get<TraceSummary>(InspectText(keys).content);
  CHECK(trace.zipf_exponent.value_or(0) == doctest::Approx(1));
  CHECK(trace.keys_used_once == 1'024);
}

TEST_CASE("INFO alone bounds what memory can buy, and says how to learn more") {
  const std::string pages = PagesOf({Sample("info.txt")});
  CHECK_HAS(pages, "at most 97.0%");
  CHECK_HAS(pages, "redis-cli MONITOR");
  CHECK_HAS(PagesOf({"keyspace_hits:5\nkeyspace_misses:5\nevicted_keys:0"}), "Nothing was evicted");
}

TEST_CASE("two dumps give the interval between them, in either order") {
  const std::string before = "keyspace_hits:100\nkeyspace_misses:100\n";
  const std::string after = "keyspace_hits:190\nkeyspace_misses:110\n";
  CHECK_HAS(PagesOf({before, after}), "90.0% of 100 reads");
  CHECK_HAS(PagesOf({after, before}), "90.0% of 100 reads");
  CHECK_HAS(PagesOf({before + "run_id:a", after + "run_id:b"}), "cannot be compared");
}

TEST_CASE("no value, password or raw key reaches the description") {
  const std::string pages = PagesOf({Sample("monitor.log"), Sample("redis.conf"),
                                     "<script>:1\n=1+1:2\n\x1B[2J:3\n\xE2\x80\xAE:4\n"});
  for (const char* forbidden : {"hunter2", "secret", "<script>", "=1+1", "\x1B", "\xE2\x80\xAE"}) {
    CAPTURE(forbidden);
    CHECK(pages.find(forbidden) == std::string::npos);
  }
}

}  // namespace
}  // namespace evictlab
