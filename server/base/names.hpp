#pragma once

#include <array>
#include <string>
#include <string_view>

namespace passerby {

/// Equal for names that differ only by case, compatibility form, invisible characters or outer spaces.
std::string name_key(std::string_view name);

/// What a name looks like by Unicode's UTS 39, as it is written and in lower case. Two names look alike if
/// they share one. It takes both, since `I` looks like `l` and `i` does not.
std::array<std::string, 2> name_skeletons(std::string_view name);
bool look_alike(std::string_view name, std::string_view other);
/// Skeletons of different editions cannot be compared, since each release of Unicode may change them.
int skeleton_edition();

/// Throws `Refusal` if a player or a guild may not be called this.
void check_name(std::string_view name);

}  // namespace passerby
