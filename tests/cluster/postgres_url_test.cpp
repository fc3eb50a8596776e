#include <gmock/gmock.h>

#include "store/postgres/postgres_store.hpp"
#include "store/postgres/url.hpp"

namespace passerby::store::postgres {
namespace {

TEST(PostgresUrl, OneWhosePasswordWouldBeMisreadIsRefusedWithoutQuotingIt) {
  for (const char* url : {"postgresql://u:hunter%zz@127.0.0.1:1/db", "postgresql://u:hunter%@127.0.0.1:1/db",
                          "postgresql://u:hunter%00@127.0.0.1:1/db", "postgresql://u:x@hunter@127.0.0.1:1/db",
                          "postgresql://u:hunter/x@127.0.0.1:1/db", "postgresql://u:1/hunter@127.0.0.1:1/db",
                          "postgresql://u:x?y@hunter@127.0.0.1:1/db", "postgresql://u:hunter/db",
                          "postgresql://u:hunter@[::1/db", "postgresql://127.0.0.1:1/db?password=x&hunter",
                          "postgresql://127.0.0.1:1?password=x@hunter"}) {
    // First, so that a URL which slips through is not connected to.
    ASSERT_THROW(check_url(url), StoreError) << url;
    EXPECT_THAT([&] { open_postgres({url}); },
                testing::ThrowsMessage<StoreError>(
                    testing::AllOf(testing::HasSubstr("%25"), testing::Not(testing::HasSubstr("hunter")))));
  }
}

TEST(PostgresUrl, IsShownWithoutItsSecrets) {
  EXPECT_EQ(without_secrets("postgres://u:p%25%40@db:5433/game?sslpassword=p"),
            "postgresql://u@db:5433/game");
  EXPECT_EQ(without_secrets("postgresql://one,two/game?password=p@q"), "postgresql://one,two/game");
}

}  // namespace
}  // namespace passerby::store::postgres
