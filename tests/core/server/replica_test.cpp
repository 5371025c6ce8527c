#include <doctest/doctest.h>

#include "server/client.h"

namespace evictlab {

TEST_CASE("a replica deletes a dead key only when the primary does") {
  Client client({{"replica", "yes"}, {"expiry", "lazy"}});
  client.SetMany(0, 10, 100);
  client.WaitMs(60'000);
  CHECK(client.server.replica()->keyspace().keys() == 10);
  client.Get(3);
  CHECK(client.server.replica()->keyspace().keys() == 9);
  client.Configure("expiry", "lazy+periodic");
  client.WaitMs(1000);
  CHECK(client.server.replica()->keyspace().keys() == 0);
  CHECK(client.server.replica()->stats().Total().expired_keys == 0);
}

TEST_CASE("a replica ignores its own maxmemory by default") {
  Client client({{"replica", "yes"}, {"replica-maxmemory", "1mb"}});
  client.value_bytes = 1000;
  client.SetMany(0, 1000);
  CHECK(client.server.replica()->keyspace().keys() == 1000);
  CHECK(client.server.ReplicaDivergence().missing_keys == 0);
}

TEST_CASE("a replica that obeys it diverges, and the primary's clients see no error") {
  for (const char* policy : {"noeviction", "allkeys-lru"}) {
    Client client({{"replica", "yes"},
                   {"replica-maxmemory", "1mb"},
                   {"replica-ignore-maxmemory", "no"},
                   {"maxmemory-policy", policy}});
    client.value_bytes = 1000;
    client.SetMany(0, 1000);
    client.SetMany(0, 10);
    const Divergence divergence = client.server.ReplicaDivergence();
    CHECK(divergence.missing_keys == 1000 - client.server.replica()->keyspace().keys());
    CHECK(divergence.missing_keys > 700);
    CHECK(divergence.outdated_keys == (policy == std::string_view("noeviction") ? 10 : 0));
    CHECK(client.totals().rejected_writes == 0);
  }
}

}  // namespace evictlab
