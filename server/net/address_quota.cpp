#include "net/address_quota.hpp"

#include <arpa/inet.h>

#include <map>
#include <mutex>

namespace passerby::net {
namespace {

constexpr std::string_view ipv4_prefix{"\0\0\0\0\0\0\0\0\0\0\xff\xff", 12};

/// The 16 bytes of its IPv6 form, which is how an IPv4 peer appears on an IPv6 socket.
std::string bytes_of(const std::string& address) {
  std::string bytes(sizeof(in6_addr), '\0');
  const std::string bare = address.substr(0, address.find('%'));
  inet_pton(AF_INET6, (bare.find(':') == std::string::npos ? "::ffff:" + bare : bare).c_str(), bytes.data());
  return bytes;
}

}  // namespace

struct AddressQuota::Counts {
  std::mutex mutex;
  std::size_t in_all = 0;
  std::map<std::string, std::size_t> by_address;
};

AddressQuota::AddressQuota(const AddressLimit& limit, std::size_t most_in_all)
    : most_(limit.most), most_in_all_(most_in_all), counts_(std::make_shared<Counts>()) {
  for (const std::string& address : limit.exempt) exempt_.insert(bytes_of(address));
}

AddressQuota::Share AddressQuota::take(const std::string& address) {
  std::string key = bytes_of(address);
  const bool is_exempt = exempt_.contains(key);
  if (!is_exempt && !key.starts_with(ipv4_prefix)) key.resize(key.size() / 2);
  {
    const std::scoped_lock lock(counts_->mutex);
    if (counts_->in_all == most_in_all_ || (!is_exempt && counts_->by_address[key] == most_)) return nullptr;
    ++counts_->in_all;
    ++counts_->by_address[key];
  }
  return {counts_.get(), [counts = counts_, key = std::move(key)](void*) {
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
