#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "server/server.h"

namespace evictlab {

using Config = std::initializer_list<std::pair<std::string_view, std::string_view>>;

inline Settings SettingsOf(Config config) {
  Assignments assignments;
  for (const auto& [name, value] : config) assignments.push_back(ParseAssignment(name, value));
  return Settings(assignments);
}

// A server with one client, whose commands arrive at `now_us`.
struct Client {
  explicit Client(Config config = {}, uint64_t seed = 1) : server(SettingsOf(config), seed, 0) {}

  Request Make(Op op, KeyId key, int64_t ttl_ms = 0, uint8_t flags = 0) const {
    return {.time_us = now_us,
            .ttl_ms = ttl_ms,
            .key = key,
            .value_bytes = value_bytes,
            .key_bytes = key_bytes,
            .db = db,
            .key_class = key_class,
            .op = op,
            .flags = flags};
  }
  void Send(Op op, KeyId key = 0, int64_t ttl_ms = 0, uint8_t flags = 0) {
    server.Serve(Make(op, key, ttl_ms, flags));
  }
  void Set(KeyId key, int64_t ttl_ms = 0) { Send(Op::kSet, key, ttl_ms); }
  void SetMany(KeyId first, KeyId count, int64_t ttl_ms = 0) {
    for (KeyId key = first; key < first + count; ++key) Set(key, ttl_ms);
  }
  void Get(KeyId key) { Send(Op::kGet, key); }
  void Fetch(KeyId key) { Send(Op::kGet, key, 0, Request::kFillOnMiss); }
  void Configure(std::string_view name, std::string_view value) {
    server.Configure(ParseAssignment(name, value));
  }
  void WaitMs(int64_t ms) { server.AdvanceTo(now_us += ms * kUsPerMs); }

  bool Holds(KeyId key) const { return server.keyspace().Find(key) != kNoSlot; }
  int64_t CountHeld(KeyId first, KeyId count) const {
    int64_t held = 0;
    for (KeyId key = first; key < first + count; ++key) held += Holds(key) ? 1 : 0;
    return held;
  }
  int64_t keys() const { return server.keyspace().keys(); }
  ClassStats totals() const { return server.stats().Total(); }
  int64_t Misses(MissCause cause) const {
    return totals().misses_by_cause[static_cast<size_t>(cause)];
  }
  const HashTable& table(TableId id = kKeysTable) const {
    return server.keyspace().databases()[db].tables[id];
  }

  Server server;
  int64_t now_us = 0;
  uint32_t value_bytes = 10;
  uint16_t key_bytes = 16;
  uint16_t db = 0;
  KeyClass key_class = 0;
};

// Keeps the events of one type.
template <typename EventType>
struct Recorder : Observer {
  void On(const Event& event) override {
    if (const auto* wanted = std::get_if<EventType>(&event)) events.push_back(*wanted);
  }

  std::vector<EventType> events;
};

}  // namespace evictlab
