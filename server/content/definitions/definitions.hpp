#pragma once

#include <string>

#include "content/loading.hpp"

namespace passerby::content {

/// Each leaves the content as it is if there is no such file. Stats come first, since scripts are assembled
/// with them. The others may name scripts, and what is loaded above them.
void load_stats(const std::string& path, Loading& loading);
void load_personalities(const std::string& path, Loading& loading);
void load_statuses(const std::string& path, Loading& loading);
void load_projectiles(const std::string& path, Loading& loading);
void load_skills(const std::string& path, Loading& loading);
void load_items(const std::string& path, Loading& loading);
void load_shops(const std::string& path, Loading& loading);
void load_npc_kinds(const std::string& path, Loading& loading);
/// After all else, since it checks that the old names are gone and the new ones are there.
void load_renames(const std::string& path, Loading& loading);
void load_guild_ranks(const std::string& path, Loading& loading);

}  // namespace passerby::content
