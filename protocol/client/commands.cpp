#include "protocol/client/commands.hpp"

namespace passerby::client::command {
namespace {

wire::ClientMessage selecting(wire::Selection* (wire::ClientMessage::*body)(), const std::string& item,
                              std::uint32_t count) {
  wire::ClientMessage message;
  (message.*body)()->set_item(item);
  (message.*body)()->set_count(count);
  return message;
}

}  // namespace

wire::ClientMessage sign_up(const std::string& name, const std::string& password) {
  wire::ClientMessage message;
  message.mutable_register_()->set_name(name);
  message.mutable_register_()->set_password(password);
  return message;
}

wire::ClientMessage log_in(const std::string& name, const std::string& password) {
  wire::ClientMessage message;
  message.mutable_login()->set_name(name);
  message.mutable_login()->set_password(password);
  return message;
}

wire::ClientMessage log_in_with_ticket(const std::string& ticket) {
  wire::ClientMessage message;
  message.mutable_login()->set_ticket(ticket);
  return message;
}

wire::ClientMessage resume(const std::string& token, const std::string& character) {
  wire::ClientMessage message;
  message.mutable_login()->set_session(token);
  message.mutable_login()->set_character(character);
  return message;
}

wire::ClientMessage log_out(bool everywhere) {
  wire::ClientMessage message;
  message.mutable_logout()->set_everywhere(everywhere);
  return message;
}

wire::ClientMessage move(std::int32_t x, std::int32_t y, std::uint32_t epoch) {
  wire::ClientMessage message;
  message.mutable_move()->set_x(x);
  message.mutable_move()->set_y(y);
  message.mutable_move()->set_epoch(epoch);
  return message;
}

wire::ClientMessage steer(std::int32_t dx, std::int32_t dy, std::uint32_t epoch) {
  wire::ClientMessage message;
  message.mutable_steer()->set_dx(dx);
  message.mutable_steer()->set_dy(dy);
  message.mutable_steer()->set_epoch(epoch);
  return message;
}

wire::ClientMessage chat(const std::string& text) {
  wire::ClientMessage message;
  message.mutable_chat()->set_text(text);
  return message;
}

wire::ClientMessage talk(std::uint32_t target) {
  wire::ClientMessage message;
  message.mutable_talk()->set_target(target);
  return message;
}

wire::ClientMessage answer(std::uint32_t prompt, std::int32_t choice) {
  wire::ClientMessage message;
  message.mutable_answer()->set_prompt(prompt);
  message.mutable_answer()->set_choice(choice);
  return message;
}

wire::ClientMessage answer_text(std::uint32_t prompt, const std::string& text) {
  wire::ClientMessage message = answer(prompt);
  message.mutable_answer()->set_text(text);
  return message;
}

wire::ClientMessage answer_number(std::uint32_t prompt, std::int64_t number) {
  wire::ClientMessage message = answer(prompt);
  message.mutable_answer()->set_number(number);
  return message;
}

wire::ClientMessage custom(const std::string& kind, std::uint32_t target) {
  wire::ClientMessage message;
  message.mutable_custom()->set_kind(kind);
  message.mutable_custom()->set_target(target);
  return message;
}

wire::ClientMessage operate(const std::string& panel, std::uint32_t control) {
  wire::ClientMessage message;
  message.mutable_panel()->set_panel(panel);
  message.mutable_panel()->set_control(control);
  return message;
}

wire::ClientMessage language(const std::string& tag) {
  wire::ClientMessage message;
  message.mutable_language()->set_tag(tag);
  return message;
}

wire::ClientMessage face(std::int32_t angle) {
  wire::ClientMessage message;
  message.mutable_face()->set_angle(angle);
  return message;
}

wire::ClientMessage farewell() {
  wire::ClientMessage message;
  message.mutable_farewell();
  return message;
}

wire::ClientMessage look() {
  wire::ClientMessage message;
  message.mutable_look();
  return message;
}

wire::ClientMessage ping(std::uint32_t token) {
  wire::ClientMessage message;
  message.mutable_ping()->set_token(token);
  return message;
}

wire::ClientMessage characters() {
  wire::ClientMessage message;
  message.mutable_characters();
  return message;
}

wire::ClientMessage create_character(const std::string& name) {
  wire::ClientMessage message;
  message.mutable_create_character()->set_name(name);
  return message;
}

wire::ClientMessage play(const std::string& name) {
  wire::ClientMessage message;
  message.mutable_play()->set_name(name);
  return message;
}

wire::ClientMessage change_password(const std::string& current, const std::string& replacement) {
  wire::ClientMessage message;
  message.mutable_change_password()->set_current(current);
  message.mutable_change_password()->set_replacement(replacement);
  return message;
}

wire::ClientMessage drop(const std::string& item, std::uint32_t count) {
  return selecting(&wire::ClientMessage::mutable_drop, item, count);
}

wire::ClientMessage destroy(const std::string& item, std::uint32_t count) {
  return selecting(&wire::ClientMessage::mutable_destroy, item, count);
}

wire::ClientMessage pickup(std::uint32_t target) {
  wire::ClientMessage message;
  message.mutable_pickup()->set_target(target);
  return message;
}

wire::ClientMessage use(const std::string& item) {
  wire::ClientMessage message;
  message.mutable_use()->set_item(item);
  return message;
}

wire::ClientMessage equip(const std::string& item) {
  wire::ClientMessage message;
  message.mutable_equip()->set_item(item);
  return message;
}

wire::ClientMessage unequip(const std::string& worn) {
  wire::ClientMessage message;
  message.mutable_unequip()->set_worn(worn);
  return message;
}

wire::ClientMessage buy(const std::string& item, std::uint32_t count) {
  return selecting(&wire::ClientMessage::mutable_buy, item, count);
}

wire::ClientMessage sell(const std::string& item, std::uint32_t count) {
  return selecting(&wire::ClientMessage::mutable_sell, item, count);
}

wire::ClientMessage deposit(const std::string& item, std::uint32_t count) {
  return selecting(&wire::ClientMessage::mutable_deposit, item, count);
}

wire::ClientMessage withdraw(const std::string& item, std::uint32_t count) {
  return selecting(&wire::ClientMessage::mutable_withdraw, item, count);
}

wire::ClientMessage trade(std::uint32_t target) {
  wire::ClientMessage message;
  message.mutable_trade()->set_target(target);
  return message;
}

wire::ClientMessage offer(const std::vector<std::pair<std::string, std::uint32_t>>& items) {
  wire::ClientMessage message;
  wire::Offer& side = *message.mutable_offer();
  for (const auto& [item, count] : items) *side.add_items() = drop(item, count).drop();
  return message;
}

wire::ClientMessage lock(std::uint32_t revision) {
  wire::ClientMessage message;
  message.mutable_lock()->set_revision(revision);
  return message;
}

wire::ClientMessage confirm(std::uint32_t revision) {
  wire::ClientMessage message;
  message.mutable_confirm()->set_revision(revision);
  return message;
}

wire::ClientMessage decline() {
  wire::ClientMessage message;
  message.mutable_decline();
  return message;
}

wire::ClientMessage attack(std::uint32_t target, bool chase) {
  wire::ClientMessage message;
  message.mutable_attack()->set_target(target);
  message.mutable_attack()->set_chase(chase);
  return message;
}

wire::ClientMessage cast(const std::string& skill, std::uint32_t target) {
  wire::ClientMessage message;
  message.mutable_cast()->set_skill(skill);
  message.mutable_cast()->set_target(target);
  return message;
}

wire::ClientMessage cast_at(const std::string& skill, std::int32_t x, std::int32_t y) {
  wire::ClientMessage message = cast(skill);
  message.mutable_cast()->set_x(x);
  message.mutable_cast()->set_y(y);
  return message;
}

wire::ClientMessage respawn() {
  wire::ClientMessage message;
  message.mutable_respawn();
  return message;
}

}  // namespace passerby::client::command
