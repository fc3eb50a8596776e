#pragma once

#include <string>

#include "base/diagnostic.hpp"
#include "script/vm/fiber.hpp"

namespace passerby::script {

/// Places a fault at the instruction where the fiber stopped, with the calls that led there as notes.
Diagnostic report_fault(const Fiber& fiber, std::string message);

}  // namespace passerby::script
