// What a CaptureModel inferred and assumed, in words.

#include <cmath>

#include "base/text.h"
#include "phrases/advisor.h"
#include "study/advisor/capture_model.h"

namespace evictlab {

std::string ListClasses(const std::vector<std::string>& names) {
  constexpr size_t kMostListed = 6;
  std::string list;
  for (size_t i = 0; i < std::min(names.size(), kMostListed); ++i) {
    list += (i == 0 ? "" : ", ") + Printable(names[i], 40);
  }
  if (names.size() > kMostListed)
    list += ", … (+" + std::to_string(names.size() - kMostListed) + ")";
  return list;
}

std::vector<Message> CaptureModel::Assumptions() const {
  std::vector<Message> notes = observed_.notes;
  if (options_.infer_fills) {
    std::vector<std::string> refilled;
    std::vector<std::string> not_refilled;
    int64_t reads = 0;
    for (size_t i = 0; i < behaviour_.classes.size(); ++i) {
      const ClassBehaviour& of_class = behaviour_.classes[i];
      if (of_class.reads == 0) continue;
      reads += of_class.reads;
      (of_class.refills ? refilled : not_refilled).push_back(class_names_[i]);
    }
    if (!refilled.empty()) notes.push_back(Say(phrases::kRefilled, ListClasses(refilled)));
    if (!not_refilled.empty()) {
      notes.push_back(Say(phrases::kNotRefilled, ListClasses(not_refilled)));
    }
    if (behaviour_.imputed_reads > 0) {
      notes.push_back(
          Say(phrases::kImputed, behaviour_.imputed_keys * capture_.scale,
              FormatPercent(
                  static_cast<double>(behaviour_.imputed_reads) / static_cast<double>(reads), 0)));
    }
    if (behaviour_.absent_keys > 0) {
      notes.push_back(Say(phrases::kAbsentKeys, behaviour_.absent_keys * capture_.scale));
    }
    if (!misses_counted_by_info_ && reads > 0) notes.push_back(Say(phrases::kMissesFromFills));
    if (!captured_) notes.push_back(Say(phrases::kUncalibrated));
  }

  const double history_us =
      observed_.history.value_or(INFINITY) * static_cast<double>(capture_.span_us());
  if (observed_.history == 0) {
    notes.push_back(Say(phrases::kBeganEmpty));
  } else if (history_us < 1e15) {
    notes.push_back(Say(phrases::kKnownPast, FormatDurationUs(std::llround(history_us))));
  } else {
    notes.push_back(Say(phrases::kSteadyPast));
  }
  const Padding& padding = story(Outlook::kCentral).padding;
  if (const int64_t idle = (padding.permanent + padding.expiring) * capture_.scale; idle > 0) {
    notes.push_back(Say(phrases::kIdleKeys, idle));
  }
  if (padding.bytes > 0)
    notes.push_back(Say(phrases::kOtherMemory, FormatBytes(padding.bytes * capture_.scale)));
  if (capture_.scale > 1) notes.push_back(Say(phrases::kSampled, capture_.scale));
  return notes;
}

}  // namespace evictlab
