#pragma once

#include <optional>

#include "protocol/records.hpp"
#include "script/literal.hpp"
#include "sim/definitions/content.hpp"

// What tells a single item from its twins.
namespace passerby::sim {

/// Each field that the game gives the item, and any others that it was stored with, by their present names.
script::Literal::Fields state_of(const records::Stack& stack, const Content& content);
/// False if the item has no such field. Throws `script::Fault` for a value that the field cannot hold.
[[nodiscard]] bool put_state(records::Stack& stack, const world::ItemDefinition& item, std::string_view field,
                             const script::Literal& value);
/// Fields that the item lacks.
enum class Strangers : bool { are_faults, are_passed_over };
void put_state(records::Stack& stack, const world::ItemDefinition& item,
               const script::Literal::Fields& fields, Strangers strangers = Strangers::are_faults);

/// The text of its state's `name`, if it has one, and else the item's.
Phrase title_of(const records::Stack& stack, const Content& content);

/// For one that a character holds. What stacks cannot remember whose it is.
bool is_bound(const records::Stack& stack, const Content& content);

/// By its present name. Null if the game does not have it.
const world::ItemDefinition* definition_of(const records::Stack& stack, const Content& content);

}  // namespace passerby::sim
