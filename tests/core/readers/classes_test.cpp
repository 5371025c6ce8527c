#include <functional>

#include "base/random.h"
#include "base/text.h"
#include "reading.h"

namespace evictlab {
namespace {

// The classes of the lines that `keys` gives for each number below `count`.
std::string ClassesOf(int count, const std::function<std::string(const std::string&)>& keys) {
  std::string text;
  for (int i = 0; i < count; ++i) text += keys(std::to_string(i)) + "\n";
  const std::vector<std::string> names =
      Reading(text, {.format = TraceFormat::kKeys}).trace->names().ClassNames();
  return Join(std::vector<std::string_view>(names.begin(), names.end()), " ");
}

std::string Token(const std::string& seed, std::string_view alphabet, int length) {
  Random random(std::stoull(seed));
  std::string token;
  while (length-- > 0) token += alphabet[random.Below(static_cast<uint32_t>(alphabet.size()))];
  return token;
}

TEST_CASE("a class keeps the words of a name and drops its ids") {
  CHECK(ClassesOf(10, [](const auto& n) {
          return "keyv::keyv:page:" + n + "\nkeyv::keyv:user:" + n;
        }) == "keyv::keyv:page:* keyv::keyv:user:*");
  CHECK(ClassesOf(10, [](const auto& n) {
          return "job:" + n + "\njob:" + n + ":lock\njob:meta";
        }) == "job:* job:*:lock");
  CHECK(ClassesOf(10, [](const auto& n) {
          return "k" + n + "\npage_cache_" + n + "f3\nboard\n" + n;
        }) == "k* page_cache_* *");
  CHECK(ClassesOf(10, [](const auto& n) { return "/api/v2/items/" + n + "\n用户:" + n; }) ==
        "/api/v2/items/* 用户:*");
  CHECK(ClassesOf(10, [](const auto& n) { return "user" + n + ":cart"; }) == "user*:cart");
}

TEST_CASE("tokens and people's names never name a class") {
  constexpr std::string_view kBase64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  for (const int count : {4, 30, 20'000}) {
    CAPTURE(count);
    CHECK(ClassesOf(count, [&](const auto& n) { return "sess:" + Token(n, kBase64, 32); }) ==
          "sess:*");
    CHECK(ClassesOf(count, [&](const auto& n) { return Token(n, kBase64, 32); }) == "*");
    CHECK(ClassesOf(count, [&](const auto& n) {
            return Token(n, "0123456789abcdef", 32) + ":data";
          }) == "*:data");
    CHECK(ClassesOf(count, [&](const auto& n) {
            const std::string user = "user:" + Token(n, "aeioulmnrst", 7);
            return user + ":cart\n" + user + ":profile";
          }) == "user:*:cart user:*:profile");
  }
}

TEST_CASE("a prefix that first comes late still gets its class") {
  CHECK(ClassesOf(20'000, [](const auto& n) {
          return (std::stoi(n) < 19'000 ? "item:" : "report:") + n;
        }) == "item:* report:*");
}

TEST_CASE("the number of classes is bounded") {
  const std::string classes = ClassesOf(4'000, [](const auto& n) {
    return Token(std::to_string(std::stoi(n) % 150), "aeioulmnrst", 6) + ":" + n;
  });
  CHECK(std::ranges::count(classes, ' ') + 1 == 64);
  CHECK(classes.ends_with(" *"));
}

}  // namespace
}  // namespace evictlab
