#include "content/name_checks.hpp"

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/feature_configs.hpp"
#include "script/analysis/uses.hpp"
#include "sim/definitions/content.hpp"
#include "sim/language.hpp"

namespace passerby::content {
namespace {

using script::Use;
using Names = std::set<std::string_view>;

constexpr std::size_t most_words_compared = 2'000'000;

/// The name by which it looks for an object, if it does.
const std::string* name_sought(const Use& use) {
  const script::Descriptor& descriptor = *use.descriptor;
  if (descriptor.name == "find" || descriptor.name == "signal_in") return use.text_at(1);
  return !descriptor.parameters.empty() && descriptor.parameters[0].name == "ref or name" ? use.text_at(0)
                                                                                          : nullptr;
}

class Checker {
 public:
  explicit Checker(const sim::Content& content) : content_(content) {
    for (const auto& [zone, map] : content.maps) {
      for (const sim::Placement& placement : map.placements) names_.insert(placement.name);
      for (const auto& [spot, position] : map.spots) spots_.insert(spot);
    }
    for (const auto& [key, kind] : content.npc_kinds) names_.insert(kind.name);
    for (const auto& [key, item] : content.items) names_.insert(item.name);
  }

  void learn_from(const Use& use) {
    if (use.descriptor->name == "spawn" && use.text_at(1) != nullptr) names_.insert(*use.text_at(1));
  }

  /// Empty if there is nothing to say.
  std::string doubt_about(const Use& use) {
    if (use.descriptor->name == "teleport_to") return doubt_about_spot(use.text_at(1), use.text_at(2));
    if (use.descriptor->name == "teleport") return doubt_about_tile(use);
    for (const FeatureConfig& config : feature_configs()) {
      std::string doubt = config.doubt_about == nullptr ? "" : config.doubt_about(use, content_);
      if (!doubt.empty()) return doubt;
    }
    if (use.descriptor->name.starts_with("enter_")) return doubt_about_instance(use);
    const std::string* name = name_sought(use);
    if (name == nullptr || names_.contains(*name) || (words_compared_ += names_.size()) > most_words_compared)
      return "";
    const std::string hint = Guess(*name).consider_all(names_).hint();
    return hint.empty()
               ? ""
               : fmt::format("nothing starts out with the name '{}'{}", unicode::printable(*name), hint);
  }

 private:
  std::string doubt_about_spot(const std::string* spot, const std::string* zone) {
    if (spot == nullptr ||
        (zone != nullptr ? content_.maps.at(*zone).spots.contains(*spot) : spots_.contains(*spot)))
      return "";
    Guess guess((words_compared_ += spots_.size()) < most_words_compared ? *spot : "");
    if (zone != nullptr) {
      guess.consider_keys(content_.maps.at(*zone).spots);
    } else {
      guess.consider_all(spots_);
    }
    return fmt::format("{} object named '{}'{}", zone != nullptr ? "that map has no" : "no map has an",
                       unicode::printable(*spot), guess.hint());
  }

  [[nodiscard]] std::string doubt_about_tile(const Use& use) const {
    const std::string* zone = use.text_at(3);
    if (zone == nullptr || use.literals[1] == nullptr || use.literals[2] == nullptr) return "";
    const bool is_open = content_.maps.at(*zone).terrain.is_open(
        clamped_tile(*use.literals[1]->integer(), *use.literals[2]->integer()));
    return is_open ? "" : "that tile is blocked, or off that map";
  }

  std::string doubt_about_instance(const Use& use) {
    const script::Literal* maps = use.literals[0];
    if (maps == nullptr) return "";
    const std::span<const script::Literal> all =
        maps->elements() != nullptr ? std::span(*maps->elements()) : std::span(maps, 1);
    for (const script::Literal& map : all) {
      if (map.text() == nullptr || !content_.maps.contains(*map.text()))
        return fmt::format(
            "unknown map {}{}", unicode::printable(map.spelling()),
            map.text() == nullptr ? "" : Guess(*map.text()).consider_keys(content_.maps).hint());
    }
    return all.empty() ? "an instance needs a map" : doubt_about_spot(use.text_at(1), all.front().text());
  }

  const sim::Content& content_;
  Names names_;
  Names spots_;
  std::size_t words_compared_ = 0;
};

}  // namespace

void warn_of_unknown_places_and_names(const sim::Content& content, Diagnostics& diagnostics) {
  Checker checker(content);
  for (const auto& program : content.programs) {
    for (const Use& use : script::builtin_uses(*program, sim::language())) checker.learn_from(use);
  }
  for (const auto& program : content.programs) {
    for (const Use& use : script::builtin_uses(*program, sim::language())) {
      if (const std::string doubt = checker.doubt_about(use); !doubt.empty())
        diagnostics.warning(program->locate(use.address), doubt);
    }
  }
}

}  // namespace passerby::content
