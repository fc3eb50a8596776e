#pragma once

#include <string_view>

namespace passerby::sim {

/// What a script's literals can name, for `script::Mention`.
namespace category {

constexpr std::string_view script = "script";
constexpr std::string_view item = "item";
constexpr std::string_view map = "map";
constexpr std::string_view shop = "shop";
constexpr std::string_view kind = "kind";
constexpr std::string_view skill = "skill";
constexpr std::string_view status = "status";
constexpr std::string_view projectile = "projectile";

/// A path into the game's data, and the name of one of its files.
constexpr std::string_view data = "data";
constexpr std::string_view data_file = "data file";
constexpr std::string_view table = "table";
/// A table, or `table.index`.
constexpr std::string_view index = "table or index";
constexpr std::string_view service = "service";
constexpr std::string_view panel = "panel";
// Events, by how they are raised.
constexpr std::string_view signal = "signal";
constexpr std::string_view timer = "timer";
constexpr std::string_view timer_query = "timer query";
constexpr std::string_view death_callback = "death callback";

}  // namespace category

}  // namespace passerby::sim
