#pragma once

#include <string>
#include <utility>
#include <vector>

#include "store/store.hpp"

/// Sets up characters in a store while they are offline.
namespace passerby::test {

/// Makes it if need be. A ticket whose subject is the name opens it.
store::Identity ensure_character(store::Store& store, const std::string& name);

void commit_as_operator(store::Store& store, records::Commit commit);

/// Behind the ledger's back.
void overwrite(store::Store& store, const records::Character& character);

/// A stack for each, in the next slots, with ledger lines. A count of 0 stands for a single item with an id.
using Gifts = std::vector<std::pair<std::string, std::uint32_t>>;
void grant(store::Store& store, const std::string& name, const Gifts& gifts);

}  // namespace passerby::test
