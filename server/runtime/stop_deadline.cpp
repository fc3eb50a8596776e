#include "runtime/stop_deadline.hpp"

#include <cstdlib>

namespace passerby::runtime {

void StopDeadline::end_process() {
  if (has_saved_) {
    log_.warning("exits without waiting for the work that is still under way");
  } else {
    log_.error("exits without having saved, since the database does not answer");
  }
  log_.flush(std::chrono::milliseconds(500));
  std::_Exit(has_saved_ ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace passerby::runtime
