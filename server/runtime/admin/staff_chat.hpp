#pragma once

#include "runtime/admin/desk.hpp"

namespace passerby::runtime::admin {

/// Takes what a game master has typed after `/gm`, and answers in notices. On the network thread.
void obey_staff_line(Desk& desk, net::GamePort& port, ConnectionId connection, Caller caller,
                     std::string_view line);

}  // namespace passerby::runtime::admin
