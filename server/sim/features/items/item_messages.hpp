#pragma once

#include "protocol/records.hpp"
#include "protocol/wire.hpp"
#include "sim/core/orphans.hpp"

/// Stored items, as clients are told of them.
namespace passerby::sim {

wire::Stack describe(const records::Stack& stack);
/// The same for scripts: its `item`, `name`, `count` and `state`, by their present names.
script::Literal::Fields fields_of(const records::Stack& stack, const Content& content);
wire::ServerMessage inventory_message(const records::Character& character);
wire::ServerMessage bank_message(const records::Character& character);

/// Notes those that the game no longer defines, or no longer lets be worn where they are.
void note_orphans(const google::protobuf::RepeatedPtrField<records::Stack>& stacks, const Content& content,
                  Orphans& orphans);

}  // namespace passerby::sim
