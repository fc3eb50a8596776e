#pragma once

#include "content/loading.hpp"

namespace passerby::content {

/// From the scripts' `.table` and `.index`. Several may declare the same, if they agree.
void declare_stored_tables(Loading& loading);

}  // namespace passerby::content
