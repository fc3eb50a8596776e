#pragma once

#include "protocol/records.hpp"
#include "protocol/wire.hpp"

/// Stored items, as clients are told of them.
namespace passerby::sim {

wire::Stack describe(const records::Stack& stack);
wire::ServerMessage inventory_message(const records::Character& character);
wire::ServerMessage bank_message(const records::Character& character);

}  // namespace passerby::sim
