#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/pinned.hpp"

namespace passerby::net {

struct AddressLimit {
  std::size_t most = SIZE_MAX;
  /// Such as a proxy's.
  std::vector<std::string> exempt;
};

/// Counts the connections from each address. An IPv6 network of 64 bits is one address, since one host may
/// have it all.
class AddressQuota : Pinned {
 public:
  /// Held for as long as the connection lasts. It must not outlive the quota.
  class Share {
   public:
    Share() = default;
    Share(Share&& other) noexcept
        : quota_(std::exchange(other.quota_, nullptr)), key_(std::move(other.key_)) {}
    ~Share();

   private:
    friend class AddressQuota;
    Share(AddressQuota& quota, std::string key) : quota_(&quota), key_(std::move(key)) {}

    AddressQuota* quota_ = nullptr;
    std::string key_;
  };

  explicit AddressQuota(const AddressLimit& limit);

  /// Nothing if the address has all that it may.
  [[nodiscard]] std::optional<Share> take(const std::string& address);

 private:
  std::size_t most_;
  std::set<std::string> exempt_;
  std::map<std::string, std::size_t> counts_;
};

}  // namespace passerby::net
