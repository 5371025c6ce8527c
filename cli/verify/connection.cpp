#include "verify/connection.h"

#include <fmt/format.h>
#include <hiredis/hiredis.h>

#include <stdexcept>
#include <vector>

#include "base/text.h"

namespace evictlab {
namespace {

constexpr timeval kPatience{.tv_sec = 60, .tv_usec = 0};

}  // namespace

std::optional<Connection> Connection::Open(const std::string& socket_path) {
  Context context(redisConnectUnix(socket_path.c_str()), redisFree);
  if (context == nullptr || context->err != 0) return std::nullopt;
  redisSetTimeout(context.get(), kPatience);
  return Connection(std::move(context));
}

void Connection::Send(std::span<const std::string_view> words) {
  std::vector<const char*> starts;
  std::vector<size_t> lengths;
  for (const std::string_view word : words) {
    starts.push_back(word.data());
    lengths.push_back(word.size());
  }
  Check(redisAppendCommandArgv(context_.get(), static_cast<int>(words.size()), starts.data(),
                               lengths.data()));
}

Connection::Answer Connection::Receive() {
  void* raw = nullptr;
  Check(redisGetReply(context_.get(), &raw));
  const std::unique_ptr<redisReply, void (*)(void*)> reply(static_cast<redisReply*>(raw),
                                                           freeReplyObject);
  const redisReply* first = reply->elements > 0 ? reply->element[0] : reply.get();
  return {.is_nil = reply->type == REDIS_REPLY_NIL,
          .is_error = reply->type == REDIS_REPLY_ERROR,
          .text = first->str != nullptr ? std::string(first->str, first->len) : std::string()};
}

Connection::Answer Connection::TryCall(std::initializer_list<std::string_view> words) {
  Send({words.begin(), words.size()});
  return Receive();
}

std::string Connection::Call(std::initializer_list<std::string_view> words) {
  Answer answer = TryCall(words);
  if (answer.is_error) {
    throw std::runtime_error(fmt::format("The server refused {}: {}",
                                         Join({words.begin(), words.size()}, " "),
                                         Printable(answer.text, 200)));
  }
  return std::move(answer.text);
}

void Connection::Write(std::string_view bytes) {
  Check(redisAppendFormattedCommand(context_.get(), bytes.data(), bytes.size()));
  for (int done = 0; done == 0;) Check(redisBufferWrite(context_.get(), &done));
}

void Connection::Check(int status) const {
  if (status == REDIS_OK) return;
  throw std::runtime_error(
      fmt::format("The server stopped answering ({}).", Printable(context_->errstr)));
}

}  // namespace evictlab
