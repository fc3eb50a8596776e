#include "net/address_quota.hpp"

#include <map>
#include <mutex>

namespace passerby::net {

struct AddressQuota::Counts {
  std::mutex mutex;
  std::size_t in_all = 0;
  std::map<IpAddress, std::size_t> by_address;
};

AddressQuota::AddressQuota(AddressLimit limit, std::size_t most_in_all)
    : limit_(std::move(limit)), most_in_all_(most_in_all), counts_(std::make_shared<Counts>()) {}

AddressQuota::Share AddressQuota::take(const IpAddress& address) {
  const bool is_exempt = limit_.exempt.contains(address);
  const IpAddress key = is_exempt ? address : address.host();
  {
    const std::scoped_lock lock(counts_->mutex);
    if (counts_->in_all == most_in_all_ || (!is_exempt && counts_->by_address[key] == limit_.most))
      return nullptr;
    ++counts_->in_all;
    ++counts_->by_address[key];
  }
  return {counts_.get(), [counts = counts_, key](void*) {
            const std::scoped_lock lock(counts->mutex);
            --counts->in_all;
            if (--counts->by_address[key] == 0) counts->by_address.erase(key);
          }};
}

std::size_t AddressQuota::shares_held() const {
  const std::scoped_lock lock(counts_->mutex);
  return counts_->in_all;
}

}  // namespace passerby::net
