#pragma once

#include "runtime/web/page.hpp"

namespace passerby::runtime {

/// The browser client and the operator's page, which the program carries within it.
Pages client_pages();
Pages console_pages();

}  // namespace passerby::runtime
