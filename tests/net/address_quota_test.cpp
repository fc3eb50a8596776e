#include <gtest/gtest.h>

#include "net/address_quota.hpp"

namespace passerby::net {
namespace {

TEST(AddressQuota, CountsAnIpv6NetworkAsOneAddressAndBothFormsOfAnIpv4One) {
  AddressQuota quota({.most = 1, .exempt = {"192.0.2.9"}});
  AddressQuota::Share first = quota.take("192.0.2.1");
  const AddressQuota::Share of_network = quota.take("2001:db8:0:1::1");
  EXPECT_TRUE(first && of_network);
  EXPECT_FALSE(quota.take("::ffff:192.0.2.1"));
  EXPECT_FALSE(quota.take("2001:db8:0:1:ffff::2"));
  EXPECT_TRUE(quota.take("192.0.2.2") && quota.take("2001:db8:0:2::1"));
  EXPECT_TRUE(quota.take("192.0.2.9") && quota.take("::ffff:192.0.2.9"));
  first.reset();
  EXPECT_TRUE(quota.take("192.0.2.1"));
}

}  // namespace

}  // namespace passerby::net
