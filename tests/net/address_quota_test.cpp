#include <gtest/gtest.h>

#include "net/address_quota.hpp"
#include "support/addresses.hpp"

namespace passerby::net {
namespace {

TEST(AddressQuota, CountsAnIpv6NetworkAsOneAddressAndBothFormsOfAnIpv4One) {
  AddressQuota quota({.most = 1, .exempt = IpNetworks({"192.0.2.8/31"})});
  AddressQuota::Share first = quota.take(ip("192.0.2.1"));
  const AddressQuota::Share of_network = quota.take(ip("2001:db8:0:1::1"));
  EXPECT_TRUE(first && of_network);
  EXPECT_FALSE(quota.take(ip("::ffff:192.0.2.1")));
  EXPECT_FALSE(quota.take(ip("2001:db8:0:1:ffff::2")));
  EXPECT_TRUE(quota.take(ip("192.0.2.2")) && quota.take(ip("2001:db8:0:2::1")));
  EXPECT_TRUE(quota.take(ip("192.0.2.9")) && quota.take(ip("::ffff:192.0.2.9")));
  first.reset();
  EXPECT_TRUE(quota.take(ip("192.0.2.1")));
}

}  // namespace
}  // namespace passerby::net
