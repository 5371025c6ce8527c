#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "verify/connection.h"

namespace evictlab {

// A real redis-server or valkey-server, started by this process in a new private folder. It opens
// no TCP port and saves nothing. Process and folder go when this object does, or when a signal ends
// the program. Only one may exist at a time.
class ThrowawayServer {
 public:
  // `program` is a path, or a name on PATH. `options` follow the fixed ones on its command line.
  ThrowawayServer(const std::string& program, const std::vector<std::string>& options);
  ThrowawayServer(const ThrowawayServer&) = delete;
  ThrowawayServer& operator=(const ThrowawayServer&) = delete;
  ~ThrowawayServer();

  // Waits until it listens. Throws, quoting its log, if it exits or never does.
  Connection Connect();

 private:
  void Start(const std::vector<std::string>& options);
  std::string LastLogLine() const;

  std::string program_;
  std::string folder_;
  std::string socket_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> log_;
};

}  // namespace evictlab
