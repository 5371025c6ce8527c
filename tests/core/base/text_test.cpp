#include "base/text.h"

#include <doctest/doctest.h>

#include <array>

#include "base/message.h"

namespace evictlab {

TEST_CASE("the nearest name is found for a slip or a part") {
  const std::array<std::string_view, 4> names{"hz", "maxmemory", "maxmemory-samples", "replica"};
  CHECK(Nearest("maxmemroy", names) == "maxmemory");
  CHECK(Nearest("SAMPLES", names) == "maxmemory-samples");
  CHECK(Nearest("hx", names) == "hz");
}

TEST_CASE("users' bytes become harmless text") {
  CHECK(Printable("订单:42") == "订单:42");
  CHECK(Printable("a\x1b[2J\n") == R"(a\x1b[2J\x0a)");
  CHECK(Printable("\xc2\x9b") == R"(\xc2\x9b)");
  CHECK(Printable("\xe2\x80\xae") == R"(\xe2\x80\xae)");  // NOLINT(misc-misleading-bidirectional)
  CHECK(Printable("\xe4\xb8") == R"(\xe4\xb8)");
  CHECK(Printable("订单订单", 2) == "订单…");
}

TEST_CASE("a message is worded in either language, and its arguments stay text") {
  static constexpr Phrase kLost{"lost", "{0} {0|key|keys} lost to {1}", "因{1}丢了 {0} 个键"};
  static constexpr Phrase kCause{"cause", "eviction", "淘汰"};
  CHECK(Say(kLost, 1, kCause).English() == "1 key lost to eviction");
  CHECK(Say(kLost, 1200, "{0}").English() == "1,200 keys lost to {0}");
  CHECK(Say(kLost, 2, kCause).In(Language::kChinese) == "因淘汰丢了 2 个键");
}

}  // namespace evictlab
