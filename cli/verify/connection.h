#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

struct redisContext;

namespace evictlab {

// A client of a real server. Every method throws if the server has gone or stops answering.
class Connection {
 public:
  struct Answer {
    bool is_nil = false;
    bool is_error = false;
    std::string text;  // A string or an error; of an array, the first element.
  };

  // Empty if nothing listens there yet.
  static std::optional<Connection> Open(const std::string& socket_path);

  // Queues a command. It leaves with the next Receive.
  void Send(std::span<const std::string_view> words);
  Answer Receive();
  // Both, with nothing outstanding. Call throws on an error reply, and TryCall returns it.
  std::string Call(std::initializer_list<std::string_view> words);
  Answer TryCall(std::initializer_list<std::string_view> words);
  // Writes protocol bytes at once, expecting no answer.
  void Write(std::string_view bytes);

 private:
  using Context = std::unique_ptr<redisContext, void (*)(redisContext*)>;

  explicit Connection(Context context) : context_(std::move(context)) {}
  void Check(int status) const;

  Context context_;
};

}  // namespace evictlab
