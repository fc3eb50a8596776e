#pragma once

#include "protocol/records.hpp"
#include "protocol/wire.hpp"
#include "sim/core/objects/objects.hpp"
#include "sim/core/orphans.hpp"

/// Stored items, as clients are told of them.
namespace passerby::sim {

wire::Stack describe(const records::Stack& stack, const Content& content, Language language);
/// The same for scripts, by the present names.
script::Literal::Fields fields_of(const records::Stack& stack, const Content& content);
/// For one that a player carries, it also has the `slot` and the `serial`.
script::Literal::Fields fields_of_carried(const records::Stack& stack, const Content& content);

wire::ServerMessage inventory_message(const records::Character& character, const Content& content,
                                      Language language);
inline wire::ServerMessage inventory_message(const Player& player, const Content& content) {
  return inventory_message(*player.record, content, player.language);
}
wire::ServerMessage bank_message(const Player& player, const Content& content);

/// Notes those that the game no longer defines, or no longer lets be worn where they are.
void note_orphans(const google::protobuf::RepeatedPtrField<records::Stack>& stacks, const Content& content,
                  Orphans& orphans);

}  // namespace passerby::sim
