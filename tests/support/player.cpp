#include "support/player.hpp"

#include <algorithm>

namespace passerby::test {

Message Player::next(Message::BodyCase kind) {
  until("a message of kind " + std::to_string(kind), [&] { return has_unread(kind); });
  const auto found = std::ranges::find(unread, kind, &Message::body_case);
  Message message = std::move(*found);
  unread.erase(found);
  return message;
}

std::string Player::next_inventory() {
  const wire::Inventory inventory = next(Message::kInventory).inventory();
  std::string text;
  for (const auto* stacks : {&inventory.items(), &inventory.equipment()}) {
    for (const wire::Stack& stack : *stacks) {
      text += (text.empty() ? "" : ", ") + (stack.has_worn() ? stack.worn() + "=" : "") + stack.item();
      for (const auto& field : stack.state().values())
        text += field.second == 0 ? "" : "{" + field.first + " " + std::to_string(field.second) + "}";
      text += " " + std::to_string(stack.count());
    }
  }
  return text;
}

bool Player::has_unread(Message::BodyCase kind) const {
  return std::ranges::find(unread, kind, &Message::body_case) != unread.end();
}

wire::Entity Player::see(const std::string& name) {
  until(name + " to come into view", [&] { return view.find(name).has_value(); });
  return view.find(name).value_or(wire::Entity());
}

void Player::see_standing(const std::string& name, Tile tile) {
  until(name + " to arrive", [&] {
    const std::optional<wire::Entity> seen = view.find(name);
    return seen && seen->x() == tile.x + 0.5 && seen->y() == tile.y + 0.5 && seen->vx() == 0 &&
           seen->vy() == 0;
  });
}

void Player::receive(const Message& message) {
  view.apply(message);
  if (message.has_view() && !view.agrees_with(message.view())) ++wrong_views;
  unread.push_back(message);
}

}  // namespace passerby::test
