#include "base/message.h"

namespace evictlab {

std::string Message::In(Language language) const {
  if (phrase_ == nullptr) return literal_;
  const std::string_view text =
      language == Language::kChinese ? phrase_->chinese : phrase_->english;
  std::string out;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool opens = text[i] == '{' && i + 1 < text.size();
    const auto index = opens ? static_cast<size_t>(text[i + 1] - '0') : arguments_.size();
    const size_t close = opens ? text.find('}', i) : std::string_view::npos;
    if (index >= arguments_.size() || index > 9 || close == std::string_view::npos) {
      out += text[i];
      continue;
    }
    const std::string argument = arguments_[index].In(language);
    if (text[i + 2] == '|') {
      const std::string_view forms = text.substr(i + 3, close - i - 3);
      const size_t bar = forms.find('|');
      out += argument == "1" ? forms.substr(0, bar) : forms.substr(bar + 1);
    } else {
      out += argument;
    }
    i = close;
  }
  return out;
}

}  // namespace evictlab
