#include <gmock/gmock.h>
#include <atomic>

#include "bus/nats_bus.hpp"
#include "bus/nats_servers.hpp"
#include "support/certificate.hpp"
#include "support/nats.hpp"

namespace passerby::bus {
namespace {

/// Two nodes, of which one listens.
class TwoOnNats {
 public:
  explicit TwoOnNats(const std::string& urls)
      : speaker_(urls, "world", NodeId{1}), hearer_(urls, "world", NodeId{2}) {}

  void listen(const std::string& address) {
    hearer_.subscribe(address, [this](const records::Envelope&) { ++heard_; });
  }

  void await_delivery(const std::string& address) {
    const int before = heard_;
    test::await("an envelope", [&] {
      speaker_.publish(records::envelope_to(address));
      return heard_ > before;
    });
  }

  void await_problem(const std::string& part) {
    test::await(part, [&] {
      // Every node speaks now and then, and only so does one that stayed connected learn that it may not.
      hearer_.publish(records::envelope_to("nobody"));
      return hearer_.status().problem.find(part) != std::string::npos;
    });
  }

 private:
  std::atomic<int> heard_ = 0;
  NatsBus speaker_;
  NatsBus hearer_;
};

auto is_refused_with(const std::string& cause) {
  return testing::ThrowsMessage<std::runtime_error>(
      testing::AllOf(testing::HasSubstr(cause), testing::Not(testing::HasSubstr("hunter"))));
}

TEST(NatsUrls, EachHasItsOwnSchemeAndCredentials) {
  EXPECT_THAT(
      nats_servers_in("nats://u:p%40%2C%25@a:1, tls://token@[::1]:2/,c,nats://u:x/y@z:100%@d"),
      testing::ElementsAre(NatsServer{"a:1", false, "u", "p@,%"}, NatsServer{"[::1]:2", true, "token"},
                           NatsServer{"c", true}, NatsServer{"d", false, "u", "x/y@z:100%"}));
  for (const char* urls : {"nats://u:hunter,2@a", "nats://hunter,2@a", "nats://u:hunter", "nats://u:hunter@",
                           "nats://a,TLS://u:hunter@b", "nats://a,"})
    EXPECT_THAT([&] { nats_servers_in(urls); }, is_refused_with("of the setting nats")) << urls;
}

TEST(Nats, IsConnectedToAgainWhateverEndedItAndTheCauseIsKnown) {
  const std::string usual = R"(authorization {user: u, password: 'a@"\,b'})";
  test::Nats nats(usual);
  TwoOnNats nodes("nats://u:a%40%22%5C%2Cb@" + nats.address());
  nodes.listen("early");
  nodes.await_delivery("early");

  nats.crash();
  nats.configure("authorization {user: u, password: other}");
  nats.start();
  nodes.await_problem("Authorization Violation");
  nodes.listen("meanwhile");
  nats.configure(usual);
  kill(nats.id(), SIGHUP);
  nodes.await_delivery("early");
  nodes.await_delivery("meanwhile");

  nats.crash();
  nats.configure(R"(authorization {users: [{user: u, password: 'a@"\,b', permissions: {publish: other}}]})");
  nats.start();
  nodes.await_problem("Permissions Violation");
}

TEST(Nats, AServerThatIsNamedWithTlsIsReachedByNothingElse) {
  test::Nats gone;
  gone.crash();
  const auto connect_to = [&](const test::Nats& second) {
    const NatsBus bus(gone.url() + ",tls://u:hunter@" + second.address(), "world", NodeId{1});
  };
  EXPECT_THAT([&] { connect_to(test::Nats()); }, is_refused_with("Secure Connection not available"));

  const test::TempDir tls;
  const std::string with_tls =
      "tls {cert_file: '" + tls.path("certificate.pem") + "', key_file: '" + tls.path("key.pem") + "'}";
  setenv("SSL_CERT_FILE", tls.path("certificate.pem").c_str(), 1);
  test::write_certificate(tls, "DNS:other.invalid");
  EXPECT_THAT([&] { connect_to(test::Nats(with_tls)); }, is_refused_with("mismatch"));
  test::write_certificate(tls, "IP:127.0.0.1");
  EXPECT_NO_THROW(connect_to(test::Nats(with_tls)));
  unsetenv("SSL_CERT_FILE");
}

}  // namespace
}  // namespace passerby::bus
