#include "runtime/monitoring/outage.hpp"

namespace passerby::runtime {

void Outage::note(const std::string& cause) {
  constexpr std::size_t most_causes = 32;
  const std::scoped_lock lock(mutex_);
  is_on_ = true;
  if (causes_.size() < most_causes && causes_.insert(cause).second) log_.error(on_failure_ + (": " + cause));
}

void Outage::end() {
  const std::scoped_lock lock(mutex_);
  causes_.clear();
  if (is_on_.exchange(false)) log_.info(on_recovery_);
}

}  // namespace passerby::runtime
