#pragma once

#include "runtime/admin/executor.hpp"

namespace passerby::runtime::admin {

/// Takes what a game master has typed after `/gm`, and answers in notices. On the first network thread.
void obey_staff_line(Executor& executor, Gateway& gateway, ConnectionId connection, Caller caller,
                     std::string_view line);

}  // namespace passerby::runtime::admin
