#pragma once

#include <string>
#include <string_view>

namespace passerby {

/// Equal for names that differ only by case, compatibility form, invisible characters or outer spaces.
std::string name_key(std::string_view name);

/// Throws `Refusal` if a player or a guild may not be called this.
void check_name(std::string_view name);

}  // namespace passerby
