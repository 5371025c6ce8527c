#pragma once

#include <emscripten/val.h>

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "watch/grid.h"
#include "watch/lab.h"
#include "watch/lab_json.h"

namespace evictlab {

// A Lab as JavaScript holds it. Times are seconds, and strings that come back are Answers. `key` is
// an id, or -1 to go by `name`.
class LabHandle {
 public:
  // Comes before every other call.
  std::string Open(const std::string& options);

  std::string Advance(double seconds, int work);
  std::string Step(int kind, int work);
  std::string StepBack(int work);
  std::string Seek(double time, int work);
  std::string Resume(int work);

  std::string Reset(bool keep_settings);
  std::string Set(const std::string& name, const std::string& value, bool from_start);
  std::string Act(const std::string& action);

  double time() const { return Seconds(lab_->time_us()); }
  std::string Frame() const;
  std::string Paint(const std::string& view);
  std::string Timeline(int most_points);
  std::string Key(int key, const std::string& name) const;
  std::string Story(int key, const std::string& name, int work);
  std::string Survivors(int tiles);
  std::string Census() const;
  // The figures that go with the last answer, as a view that the next call spoils.
  emscripten::val numbers() const;

  Lab& lab() { return *lab_; }

 private:
  std::optional<KeyId> Find(int key, const std::string& name) const;
  GridPainter& PainterFor(const GridView& view);

  std::unique_ptr<Lab> lab_;
  // Each view of a table has a sweep and a window of its own.
  std::vector<std::pair<std::array<uint32_t, 3>, GridPainter>> painters_;
  Numbers numbers_;
};

}  // namespace evictlab
