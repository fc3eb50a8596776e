#include <gmock/gmock.h>

#include "support/certificate.hpp"
#include "support/market.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

TEST(Failures, AReloadFailsIfTheNewCertificateCannotBeUsed) {
  const GameFolder game;
  write_market(game);
  const TempDir tls;
  write_certificate(tls, "IP:127.0.0.1");
  Server server(
      game.path(), game.path(),
      {"PASSERBY_TLS_CERTIFICATE=" + tls.path("certificate.pem"), "PASSERBY_TLS_KEY=" + tls.path("key.pem")});
  const auto expect_failure = [&](const char* cause) {
    const Result result = server.ctl({"reload"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, testing::HasSubstr(cause));
  };
  tls.write("key.pem", "no key");
  expect_failure("key.pem as tls_key");
  write_certificate(tls, "IP:127.0.0.1", -1);
  expect_failure("it has expired");
  write_certificate(tls, "IP:127.0.0.1");
  EXPECT_EQ(server.ctl({"reload"}).status, 0);
}

TEST(Failures, AStartThatFailsIsAJsonLineInAJsonLog) {
  const GameFolder game;
  write_market(game, R"(, "log_format": "json", "log_level": "error", "nats": "nats://127.0.0.1:1")");
  const Result result = passerby({"serve", game.path(), "--data", game.path()});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, testing::MatchesRegex(R"(\{"time":.*"message":"a cluster needs --database.*"\}.)"));
}

// A sanitizer needs terabytes of address space for itself.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST(Failures, AStartWithTooLittleAddressSpaceNamesTheLimit) {
  const GameFolder game;
  write_market(game);
  const auto complaint = [&](const std::string& setting) {
    Process server({"prlimit", "--as=" + std::to_string(800 << 20), "--stack=" + std::to_string(8 << 20),
                    built_program("passerby"), "serve", game.path(), "--data", game.path(), "--port", "0",
                    "--http-port", "0"},
                   {setting});
    EXPECT_EQ(server.wait(), 1);
    EXPECT_THAT(server.err(), testing::HasSubstr("ulimit -v allows 800 MiB"));
    return server.err();
  };
  EXPECT_THAT(complaint("PASSERBY_ZONE_MEMORY_MB=512"), testing::HasSubstr("cannot reserve"));
  EXPECT_THAT(complaint("PASSERBY_ZONE_THREADS=200"), testing::HasSubstr("cannot start a thread"));
}
#endif

}  // namespace
}  // namespace passerby::test
