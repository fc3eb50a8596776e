#include <gmock/gmock.h>

#include "support/game_folder.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

class NewCharacters : public testing::Test {
 protected:
  NewCharacters() {
    folder.map("town", open_ground(4, 4), {{"start", "", {0, 0}}});
    folder.script("systems/names/world", R"(.var fixed; .before create_character, judge, wish
      judge: ifcontains wish.folded, "admin", no
             set fixed, wish.name; replace fixed, "0", "o"; amend {name: fixed}; return
      no:    refuse "That name is not for players.", "bad_name")");
    folder.write("config/languages/es.po", "msgid \"That name is not for players.\"\nmsgstr \"Ese no.\"\n");
    server.emplace(folder.path(), data.path(),
                   std::vector{std::string("PASSERBY_TICKET_SECRET=") + ticket_secret});
  }

  GameFolder folder;
  TempDir data;
  std::optional<Server> server;
};

TEST_F(NewCharacters, AScriptRefusesANameHoweverItComes) {
  RemotePlayer guest(server->port());
  guest.send(command::language("es"));
  guest.send(command::sign_up("Admin One", "open sesame"));
  EXPECT_EQ(guest.next(Message::kError).error().message(), "Ese no.");
  guest.send(command::log_in("Admin One", "open sesame"));
  EXPECT_EQ(guest.next_error(), "bad_login");

  RemotePlayer holder(server->port());
  holder.log_in_by_ticket("Admin Two");
  EXPECT_EQ(holder.next_error(), "bad_name");

  RemotePlayer ann(server->port());
  ann.sign_up("Ann");
  ann.send(command::create_character("Ａdmin Three"));
  EXPECT_EQ(ann.next(Message::kError).error().message(), "That name is not for players.");
}

TEST_F(NewCharacters, AScriptAmendsOne) {
  RemotePlayer ann(server->port());
  ann.sign_up("Ann");
  ann.send(command::create_character("B0b"));
  ann.next(Message::kCharacters);
  ann.send(command::play("Bob"));
  ann.see("Bob");
}

}  // namespace
}  // namespace passerby::test
