#pragma once

#include <ankerl/unordered_dense.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/request.h"

namespace evictlab {

// Groups keys by the pattern of their names: "user:42:cart" is of the class "user:*:cart".
//
// A name is cut into segments, and the patterns form a tree. A segment stays in the pattern only if
// it reads as a word, and enough keys share it to show that it is the application's vocabulary and
// not somebody's name. The more different segments a place in the tree has seen, the more keys that
// takes. Everything else becomes "*", so ids and tokens never name a class.
//
// A key's class must be final when the key is first used, so the tree is learnt from the first
// keys of the trace, and goes on growing from later ones.
class KeyClassifier {
 public:
  static constexpr size_t kMaxClasses = 64;

  // Call once, first.
  void Learn(std::span<const std::string> names);
  // Call once for each key, in order, those learnt from included.
  KeyClass Classify(std::string_view name);

  const std::vector<std::string>& class_names() const { return class_names_; }

 private:
  using NodeId = uint32_t;
  static constexpr NodeId kRoot = 0;  // Nobody's child, so it also stands for "none".

  struct Node {
    std::string pattern;
    NodeId parent = kRoot;
    NodeId wildcard = kRoot;
    bool is_wildcard = false;
    int64_t keys = 0;     // That went on from here.
    int64_t variety = 0;  // Different segments after it, numbers aside.
    std::optional<KeyClass> key_class;
  };
  struct Word {
    int64_t keys = 0;
    NodeId node = kRoot;
  };
  struct Walk;

  std::string_view TakeSegment(Walk& walk) const;
  Word* Count(NodeId at, std::string_view segment);
  void Descend(Walk& walk, std::string_view segment, Word* word);
  NodeId AddNode(NodeId parent, std::string pattern, bool is_wildcard);
  KeyClass ClassOf(NodeId node);

  std::vector<Node> nodes_{Node{}};
  ankerl::unordered_dense::map<uint64_t, Word> words_;  // By the hash of node and segment.
  std::vector<std::string> class_names_;
  std::vector<NodeId> learnt_;  // Where each name that was learnt from ended.
  size_t classified_ = 0;
};

}  // namespace evictlab
