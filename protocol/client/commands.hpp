#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "protocol/client/social_commands.hpp"
#include "protocol/wire.hpp"

/// One function for each thing that a client can send.
namespace passerby::client::command {

wire::ClientMessage sign_up(const std::string& name, const std::string& password);
wire::ClientMessage log_in(const std::string& name, const std::string& password);
wire::ClientMessage log_in_with_ticket(const std::string& ticket);
/// With the token of a `wire::Session`.
wire::ClientMessage resume(const std::string& token, const std::string& character = "");
wire::ClientMessage log_out(bool everywhere = false);
wire::ClientMessage move(std::int32_t x, std::int32_t y, std::uint32_t epoch = 0);
wire::ClientMessage steer(std::int32_t dx, std::int32_t dy, std::uint32_t epoch = 0);
wire::ClientMessage chat(const std::string& text);
wire::ClientMessage talk(std::uint32_t target);
wire::ClientMessage answer(std::uint32_t prompt, std::int32_t choice = 0);
wire::ClientMessage answer_text(std::uint32_t prompt, const std::string& text);
wire::ClientMessage answer_number(std::uint32_t prompt, std::int64_t number);
/// Its values are left for the caller to add.
wire::ClientMessage custom(const std::string& kind, std::uint32_t target = 0);
/// Likewise its entries. The control 0 closes the panel.
wire::ClientMessage operate(const std::string& panel, std::uint32_t control);
wire::ClientMessage language(const std::string& tag);
wire::ClientMessage face(std::int32_t angle);
wire::ClientMessage farewell();
wire::ClientMessage look();
wire::ClientMessage ping(std::uint32_t token);

wire::ClientMessage characters();
wire::ClientMessage create_character(const std::string& name);
wire::ClientMessage play(const std::string& name);
wire::ClientMessage change_password(const std::string& current, const std::string& replacement);

wire::ClientMessage drop(const std::string& item, std::uint32_t count);
wire::ClientMessage destroy(const std::string& item, std::uint32_t count);
wire::ClientMessage pickup(std::uint32_t target);
wire::ClientMessage use(const std::string& item);
wire::ClientMessage equip(const std::string& item);
wire::ClientMessage unequip(const std::string& worn);
wire::ClientMessage buy(const std::string& item, std::uint32_t count);
wire::ClientMessage sell(const std::string& item, std::uint32_t count);
wire::ClientMessage deposit(const std::string& item, std::uint32_t count);
wire::ClientMessage withdraw(const std::string& item, std::uint32_t count);

wire::ClientMessage trade(std::uint32_t target);
wire::ClientMessage offer(const std::vector<std::pair<std::string, std::uint32_t>>& items);
wire::ClientMessage lock(std::uint32_t revision);
wire::ClientMessage confirm(std::uint32_t revision);
wire::ClientMessage decline();

wire::ClientMessage attack(std::uint32_t target, bool chase = false);
wire::ClientMessage cast(const std::string& skill, std::uint32_t target = 0);
wire::ClientMessage cast_at(const std::string& skill, std::int32_t x, std::int32_t y);
wire::ClientMessage respawn();

}  // namespace passerby::client::command
