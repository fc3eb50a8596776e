#pragma once

namespace passerby::runtime {

/// The version, and a hash of the sources that decide what a zone computes. Compiler flags make no
/// difference.
const char* this_build();

}  // namespace passerby::runtime
