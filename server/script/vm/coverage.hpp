#pragma once

#include <map>
#include <vector>

#include "script/program.hpp"

namespace passerby::script {

/// For each program that ran, whether each of its instructions did.
using Coverage = std::map<const Program*, std::vector<bool>>;

}  // namespace passerby::script
