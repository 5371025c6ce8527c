#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "study/simulation.h"
#include "traffic/source.h"
#include "verify/connection.h"
#include "verify/throwaway_server.h"

namespace evictlab {

// Throws if it asks for something that only the simulator can do.
void RequireRealSetting(Assignment assignment);

// The application, as a real server sees it: it turns requests into commands.
class RealClient {
 public:
  // Warms the server up and then gives it the settings.
  RealClient(ThrowawayServer& server, const Settings& settings);

  // used_memory once warm, with no keys.
  int64_t idle_memory() const { return warm_.used_memory; }

  // How many requests from the front may go in one pipeline: at least one. They use different keys,
  // so none depends on another's reply, and are too few to swell the server's buffers.
  static size_t PipelineLength(std::span<const Request> requests);
  // Sends one pipeline, stores what its reads missed, and waits for every reply.
  void Send(std::span<const Request> requests, const KeyNames& names);

  // The figures that INFO has, counted from the end of the warm-up.
  Sample Measure();
  // How often the expire cycle had run out of time when last measured.
  int64_t cycles_out_of_time() const { return cycles_out_of_time_; }

 private:
  void WarmUp();
  void Configure(Assignment assignment);
  void Queue(std::initializer_list<std::string_view> words);
  void QueueKeyCommand(const Request& request, const KeyNames& names);
  void QueueSet(const Request& request, const std::string& key);
  void Select(uint16_t db);
  Connection::Answer Receive();
  void Administer(const Request& request);
  void HoldClientBuffers(int64_t bytes);

  ThrowawayServer& server_;
  Connection connection_;
  Settings settings_;
  Sample warm_;
  uint16_t db_ = 0;
  std::string filler_;
  int64_t rejected_writes_ = 0;
  int64_t cycles_out_of_time_ = 0;
  std::vector<std::string> scan_cursors_;  // By database; empty once a SCAN is complete.
  std::vector<Connection> hoarders_;
  int64_t hoarded_words_ = 0;
};

}  // namespace evictlab
