#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "server/profile.h"

namespace evictlab {

// The ways in which the versions' commands differ. All but redis-5.0's are tested against the real
// server.
enum Trait : uint32_t {
  kEveryVersion = 0,

  // What there is.
  kGetEx = 1 << 0,              // GETEX, GETDEL; SET's GET, KEEPTTL, EXAT and PXAT.
  kScanTypeAndSync = 1 << 1,    // SCAN's TYPE, and SYNC after FLUSHDB.
  kExpireConditions = 1 << 2,   // NX, XX, GT and LT.
  kExpireTime = 1 << 3,         // EXPIRETIME and PEXPIRETIME.
  kSetNxGet = 1 << 4,           // NX and GET together.
  kSetIfEqual = 1 << 5,         // IFEQ.
  kSetComparisons = 1 << 6,     // IFNE, IFDEQ and IFDNE too, under looser rules.
  kSeveralNames = 1 << 7,       // In one CONFIG GET, CONFIG SET or INFO.
  kClientMemoryLimit = 1 << 8,  // maxmemory-clients.
  kLazyFreeByDefault = 1 << 9,

  // What it does.
  kObjectLooksUp = 1 << 10,        // OBJECT counts a hit or a miss, and deletes a dead key.
  kPastSetExpires = 1 << 11,       // SET with a time that has gone stores nothing...
  kPastSetAlwaysCounts = 1 << 12,  // ...and counts as an expiry even if there was no key.
  kRenameResetsAccess = 1 << 13,   // The LFU counter starts again.
  kScanTypeCounts = 1 << 14,       // SCAN with TYPE counts a hit for each key that it meets.
  kGetExChecksTtlFirst = 1 << 15,  // Before it looks for the key.
  kChecksOverflow = 1 << 16,       // Exactly, in EXPIRE and DECRBY.
  kStrictCursor = 1 << 17,         // Neither negative nor empty.
  kChecksScanType = 1 << 18,       // Its name, and each key's type before its deadline.
  kKeepsSpareRoom = 1 << 19,  // A new value may use all of its allocation, however much is spare.
  kUsageRoundsEmbedded = 1 << 20,  // MEMORY USAGE counts a short value's whole allocation...
  kUsageSkipsTinySlack = 1 << 21,  // ...or only the used part of a separate one below 32 bytes.

  // What it says.
  kBasicReasons = 1 << 22,        // Why a setting's value or a database's number is refused.
  kQuotedErrors = 1 << 23,        // 'set' command; and subcommands have errors of their own.
  kBareUnknownCommand = 1 << 24,  // No "with args" when there are none.
  kReportsCycleCpu = 1 << 25,     // expire_cycle_cpu_milliseconds.
  kReportsActiveExpiry = 1 << 26,
};

struct Dialect {
  std::string_view profile;
  uint32_t traits;
  std::string_view keyspace_suffix = {};  // Ends each line of INFO keyspace.
};

// What each of these versions handed on to all later ones.
inline constexpr uint32_t kRedis62Traits =
    kGetEx | kScanTypeAndSync | kObjectLooksUp | kBasicReasons | kReportsCycleCpu;
inline constexpr uint32_t kRedis72Traits = kRedis62Traits | kRenameResetsAccess |
                                           kExpireConditions | kExpireTime | kSetNxGet |
                                           kSeveralNames | kClientMemoryLimit | kChecksOverflow |
                                           kKeepsSpareRoom | kUsageRoundsEmbedded | kQuotedErrors;
inline constexpr uint32_t kRedis74Traits = kRedis72Traits | kStrictCursor;

// In the order of kProfiles.
inline constexpr std::array<Dialect, kProfiles.size()> kDialects{{
    {"redis-5.0", kEveryVersion},
    {"redis-6.2", kRedis62Traits | kScanTypeCounts},
    {"redis-7.2", kRedis72Traits | kScanTypeCounts},
    {"redis-7.4", kRedis74Traits | kScanTypeCounts, ",subexpiry=0"},
    {"redis-8.8",
     kRedis74Traits | kPastSetAlwaysCounts | kSetIfEqual | kSetComparisons | kPastSetExpires |
         kUsageSkipsTinySlack | kBareUnknownCommand | kReportsActiveExpiry,
     ",subexpiry=0"},
    {"valkey-9.1",
     kRedis74Traits | kSetIfEqual | kLazyFreeByDefault | kPastSetExpires | kGetExChecksTtlFirst |
         kChecksScanType,
     ",keys_with_volatile_items=0"},
}};
static_assert([] {
  for (size_t i = 0; i < kProfiles.size(); ++i) {
    if (kDialects[i].profile != kProfiles[i].name) return false;
  }
  return true;
}());

}  // namespace evictlab
