#pragma once

#include <cstdint>
#include <string>

#include "protocol/wire.hpp"

/// One function for each thing that a client can send.
namespace passerby::client::command {

wire::ClientMessage sign_up(const std::string& name, const std::string& password);
wire::ClientMessage log_in(const std::string& name, const std::string& password);
wire::ClientMessage log_in_with_ticket(const std::string& ticket);
wire::ClientMessage move(std::int32_t x, std::int32_t y, std::uint32_t epoch = 0);
wire::ClientMessage steer(std::int32_t dx, std::int32_t dy, std::uint32_t epoch = 0);
wire::ClientMessage chat(const std::string& text);
wire::ClientMessage talk(std::uint32_t target);
wire::ClientMessage answer(std::uint32_t prompt, std::int32_t choice = 0);
wire::ClientMessage look();
wire::ClientMessage ping(std::uint32_t token);

}  // namespace passerby::client::command
