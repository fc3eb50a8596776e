#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <string>

#include <vector>

namespace passerby::net {

struct AddressLimit {
  std::size_t most = SIZE_MAX;
  /// Such as a proxy's.
  std::vector<std::string> exempt;
};

/// Counts the connections from each address, on any thread. An IPv6 network of 64 bits is one address, since
/// one host may have it all.
class AddressQuota {
  struct Counts;

 public:
  /// Held for as long as the connection lasts.
  using Share = std::shared_ptr<void>;

  explicit AddressQuota(const AddressLimit& limit, std::size_t most_in_all = SIZE_MAX);

  /// Null if the address has all that it may, or all of them together have.
  [[nodiscard]] Share take(const std::string& address);
  [[nodiscard]] std::size_t shares_held() const;
  [[nodiscard]] bool is_used_up() const { return shares_held() >= most_in_all_; }

 private:
  std::size_t most_;
  std::size_t most_in_all_;
  std::set<std::string> exempt_;
  /// Shared, since a connection that waits for a stopped loop outlives its port.
  std::shared_ptr<Counts> counts_;
};

}  // namespace passerby::net
