#pragma once

#include <string>
#include <utility>
#include <vector>

#include "protocol/wire.hpp"

namespace passerby::client::command {

wire::ClientMessage chat_in(const std::string& channel, const std::string& text);
wire::ClientMessage whisper(const std::string& to, const std::string& text);
wire::ClientMessage ignore(const std::string& name, bool stop = false);
/// `order` is a field of `PartyOrder` or `GuildOrder`, such as "invite". Any other throws
/// `std::invalid_argument`.
wire::ClientMessage party(const std::string& order, const std::string& name = "");
wire::ClientMessage guild(const std::string& order, const std::string& name = "");
wire::ClientMessage mail(const std::string& to, const std::string& subject, const std::string& text,
                         const std::vector<std::pair<std::string, std::uint32_t>>& items = {});
wire::ClientMessage take_mail(std::uint32_t letter);
wire::ClientMessage delete_mail(std::uint32_t letter);
wire::ClientMessage abandon_quest(const std::string& quest);
wire::ClientMessage change_copy(std::uint32_t copy);

}  // namespace passerby::client::command
