#pragma once

#include <span>

#include "traffic/scenario/field.h"
#include "traffic/scenario/scenario.h"

namespace evictlab {

// One item of a scenario's "streams", which may share the keys of one of the `earlier`.
Stream ReadStream(const Field& field, std::span<const Stream> earlier);

}  // namespace evictlab
