#pragma once

#include <chrono>
#include <initializer_list>

#include "content/json_file.hpp"
#include "content/loading.hpp"

namespace passerby::content {

// Fields that several kinds of definition have. Each throws `SourceError`.

std::string name_in(const JsonNode& field);
bool truth_in(const JsonNode& field);
/// A string, or a list of them that is not empty.
std::vector<std::string> words_in(const JsonNode& field);
/// For a field of an item's state.
std::string text_of_state(const JsonNode& field, std::string text);
/// The index of the word.
std::size_t choice_in(const JsonNode& field, std::initializer_list<std::string_view> words);
/// Tiles, which need not be whole.
Millitiles length_in(const JsonNode& field, double least, double most);
/// Milliseconds, or a string such as "2s".
std::chrono::milliseconds duration_in(const JsonNode& field);
/// A duration, or the name of an attribute that holds one.
world::Amount cooldown_in(const JsonNode& field, Loading& loading);

/// With a type, it must be of that one.
world::StatId stat_named(const std::string& name, const Location& where, Loading& loading,
                         std::optional<world::StatDefinition::Type> type = std::nullopt);
/// Such as `{"attack": 5, "speed": "-20%"}`.
world::Modifiers modifiers_in(const JsonNode& field, Loading& loading);

/// Such as `{"mana": 10}`.
sim::StatValues values_in(const JsonNode& field, std::optional<world::StatDefinition::Type> type,
                          Loading& loading);

/// The key of a skill that can serve as an attack.
std::string attack_in(const JsonNode& field, Loading& loading);

/// Of a field that the entry may have, and that takes no effect there.
void warn_if_given(const JsonNode& entry, const char* field, std::string_view why, Loading& loading);
/// Whether a guest script may handle the event: it does, or it has errors.
bool may_handle(const JsonNode& entry, std::string_view event, const Loading& loading);

void require_script_for(const JsonNode& entry, const JsonNode& parameters);
/// For the script of an item, a status, a skill or a projectile, which must handle one of the events. Gives
/// its key among the game's guests.
std::string guest_in(const JsonNode& entry, const JsonNode& field, std::string_view category,
                     std::initializer_list<std::string_view> events, Loading& loading);

}  // namespace passerby::content
