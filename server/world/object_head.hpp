#pragma once

#include <cstdint>
#include <string_view>

#include "base/ids.hpp"
#include "base/pinned.hpp"
#include "memory/text.hpp"

namespace passerby::world {

enum class Kind : std::uint8_t { player, npc, item };

constexpr const char* name_of(Kind kind) {
  switch (kind) {
    case Kind::player: return "player";
    case Kind::npc: return "npc";
    case Kind::item: return "item";
  }
  return "";
}

constexpr std::size_t longest_name_bytes = 255;

/// An index into the hot columns.
using Row = std::uint32_t;

/// What every object begins with. Its kind's own struct follows, with the rest of its cold fields.
struct ObjectHead : Pinned {
  explicit ObjectHead(Kind its_kind) : kind(its_kind) {}

  ObjectId id = ObjectId::none;
  /// Changed only through `Registry::rename`.
  memory::Text name;
  /// The ring of objects that share the name, in order of age. `NameTable` keeps it.
  ObjectHead* older = nullptr;
  ObjectHead* younger = nullptr;
  ProgramId program = ProgramId::none;
  Row row = 0;
  Kind kind;
  /// Gone, for scripts and clients. It is destroyed at the end of this tick, or of a later one.
  bool retired = false;
};

}  // namespace passerby::world
