#pragma once

#include <stdexcept>
#include <utility>

#include "base/message.h"

namespace evictlab {

// Bad usage or bad input: something the user can put right. what() is the English wording.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Message message)
      : std::runtime_error(message.English()), message_(std::move(message)) {}

  const Message& message() const { return message_; }

 private:
  Message message_;
};

template <typename... Arguments>
[[noreturn]] void Refuse(const Phrase& phrase, Arguments&&... arguments) {
  throw InputError(Say(phrase, std::forward<Arguments>(arguments)...));
}

}  // namespace evictlab
