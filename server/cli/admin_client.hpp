#pragma once

#include "cli/commands.hpp"
#include "runtime/admin/acts.hpp"
#include "runtime/admin/credentials.hpp"

namespace passerby::cli {

/// Throws `Refusal` for a URL of the wrong form, and `std::runtime_error` if there is no server, or a doubt
/// which one is meant.
runtime::admin::Credentials find_server(const CtlOptions& options, const WorldOptions& world,
                                        bool is_for_a_change);

/// Gives the API's answer. Throws `net::NoAnswer`, also when the program is asked to end meanwhile.
runtime::Json ask_server(const runtime::admin::Credentials& server, const runtime::admin::Act& act,
                         const runtime::admin::Arguments& arguments, const CtlOptions& options);

}  // namespace passerby::cli
