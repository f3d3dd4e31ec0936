//===- PageLocks.h - Heap arrays whose pages a driver has locked -*- C++
//-*-===//
//
// A device reads locked pages at the full rate of its link, with no staging.
// Locking costs as much as twenty transfers, so it is kept between launches.
// The lock is on physical pages: it is good only while the collector has not
// moved the array or mapped other pages at its address.
//
//===----------------------------------------------------------------------===//

#ifndef JVM2SPIRV_LIB_RUNTIME_PAGELOCKS_H
#define JVM2SPIRV_LIB_RUNTIME_PAGELOCKS_H

#include "Lane.h"
#include <mutex>
#include <vector>

namespace jvm2spirv {

class PageLocks {
public:
  /// A pinned array.
  struct Sighting {
    uint64_t Identity, Epoch;
    char *Address;
    uint64_t Size;
  };
  using Lock = std::shared_ptr<_cl_mem>;

  /// The lock on the array, to hold while commands use its address. There is
  /// none until the array has stayed in one place for a few launches.
  Lock find(Context &, cl_command_queue, const Sighting &);
  void trim(Clock::time_point Before);

private:
  struct Entry {
    Sighting Last;
    Clock::time_point When;
    unsigned Launches = 0;
    Lock Pages;
  };

  std::mutex Mutex;
  std::vector<Entry> Entries;
  /// How many launches an array waits. It grows when locks are lost unpaid.
  unsigned Patience = 2;
};

} // namespace jvm2spirv

#endif // JVM2SPIRV_LIB_RUNTIME_PAGELOCKS_H
