#pragma once

#include <cstddef>
#include <memory>

#include "base/ip_address.hpp"

namespace passerby::net {

struct AddressLimit {
  std::size_t most = SIZE_MAX;
  IpNetworks exempt;
};

/// Counts what each `IpAddress::host` has at once, such as connections. Any thread may use it.
class AddressQuota {
  struct Counts;

 public:
  /// Held for as long as the thing lasts.
  using Share = std::shared_ptr<void>;

  explicit AddressQuota(AddressLimit limit, std::size_t most_in_all = SIZE_MAX);

  /// Null if the address has all that it may, or all of them together have.
  [[nodiscard]] Share take(const IpAddress& address);
  [[nodiscard]] std::size_t shares_held() const;
  [[nodiscard]] bool is_used_up() const { return shares_held() >= most_in_all_; }

 private:
  AddressLimit limit_;
  std::size_t most_in_all_;
  /// Shared, since a connection that waits for a stopped loop outlives its port.
  std::shared_ptr<Counts> counts_;
};

}  // namespace passerby::net
