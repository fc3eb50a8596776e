#pragma once

#include "runtime/admin/desk.hpp"

namespace passerby::runtime::admin {

/// Takes what a game master has typed after `/gm`, and answers in notices. On the first network thread.
void obey_staff_line(Desk& desk, Gateway& gateway, ConnectionId connection, Caller caller,
                     std::string_view line);

}  // namespace passerby::runtime::admin
