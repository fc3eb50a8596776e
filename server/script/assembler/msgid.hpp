#pragma once

#include <string>

#include "base/phrase.hpp"
#include "script/assembler/token.hpp"

namespace passerby::script {

/// A string literal as translators are given it: `Hello, {player_name}.` ICU allows no dot in a name.
std::string msgid_of(const Token& text);

/// None if it has no words of its own, as `"{a}, {b}"` has none.
gloss::Key key_of(const Token& text);

}  // namespace passerby::script
