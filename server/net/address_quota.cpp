#include "net/address_quota.hpp"

#include <arpa/inet.h>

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

AddressQuota::Share::~Share() {
  if (quota_ != nullptr && --quota_->counts_[key_] == 0) quota_->counts_.erase(key_);
}

AddressQuota::AddressQuota(const AddressLimit& limit) : most_(limit.most) {
  for (const std::string& address : limit.exempt) exempt_.insert(bytes_of(address));
}

std::optional<AddressQuota::Share> AddressQuota::take(const std::string& address) {
  std::string key = bytes_of(address);
  if (exempt_.contains(key)) return Share();
  if (!key.starts_with(ipv4_prefix)) key.resize(key.size() / 2);
  std::size_t& count = counts_[key];
  if (count == most_) return std::nullopt;
  ++count;
  return Share(*this, std::move(key));
}

}  // namespace passerby::net
