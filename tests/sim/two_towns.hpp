#pragma once

#include "sim/battlefield.hpp"

namespace passerby::test {

/// The battlefield, with an inn beside it, and three players in the field.
class TwoTowns : public Battlefield {
 protected:
  void gather(const std::string& settings = "") {
    folder.settings(
        R"({"player_script": "player", "max_players": 50, "zone_memory_mb": 8, "start_map": "field")" +
        settings + "}");
    folder.map("inn", open_ground(4, 4), {{"", "door", {1, 1}}});
    ann = &start();
    bo = &join("Bo");
    cy = &join("Cy");
  }

  /// Sends a command, and gives the code of the error that it meets, if any.
  std::string order(LocalPlayer* player, const wire::ClientMessage& command) {
    player->send(command);
    world->step(10);
    return player->has_unread(Message::kError) ? player->next_error() : "";
  }

  void go_to_the_inn(LocalPlayer* player) {
    run_as(*player, R"(teleport_to self, "door", "inn")");
    player->until("the inn", [&] { return player->zone() == "inn"; });
  }

  void form_party(LocalPlayer* guest, const std::string& name) {
    ASSERT_EQ(order(ann, command::party("invite", name)), "");
    ASSERT_EQ(order(guest, command::party("accept", "Ann")), "");
  }

  static Message latest(Player* player, Message::BodyCase kind) {
    const std::vector<Message> all = take_all(*player, kind);
    return all.empty() ? Message() : all.back();
  }

  LocalPlayer* ann = nullptr;
  LocalPlayer* bo = nullptr;
  LocalPlayer* cy = nullptr;
};

}  // namespace passerby::test
