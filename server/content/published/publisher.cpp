#include "content/published/publisher.hpp"

#include <array>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>

#include <google/protobuf/util/json_util.h>
#include "protocol/messages.hpp"
#include "script/json.hpp"
#include "sim/features/stats/modifiers.hpp"
#include "sim/features/stats/stat_messages.hpp"

namespace passerby::content {
namespace {

constexpr std::uintmax_t most_image_mb = 512;

struct Format {
  std::string_view name;
  std::size_t offset;
  std::string_view signature;
};

/// Not SVG, which can hold a program.
constexpr std::array formats{Format{"png", 0, "\x89PNG\r\n\x1a\n"}, Format{"jpeg", 0, "\xff\xd8\xff"},
                             Format{"gif", 0, "GIF8"}, Format{"webp", 8, "WEBPVP8"}};

void describe(const world::ItemDefinition& item, const sim::Content& content, catalogue::Item& entry) {
  entry.set_key(item.key);
  entry.set_name(item.name);
  entry.set_stack(item.stack);
  entry.set_equip(item.equip);
  if (const sim::Behaviour* guest = sim::find_in(content.guests, item.guest)) {
    const script::Program& program = content.program(guest->program);
    entry.set_usable(program.main || program.handler("use") != nullptr);
  }
  entry.set_description(item.description);
  entry.set_bind(std::array{"", "pickup", "equip"}[raw(item.binding)]);
  if (const script::Literal::Fields* own = sim::find_in(content.item_fields, item.key))
    std::ignore = google::protobuf::util::JsonStringToMessage(script::to_json(*own), entry.mutable_fields());
  for (const auto& [stat, total] : sim::modifiers_of({}, item)) {
    if (content.stat(stat).shown == world::StatDefinition::Shown::nobody) continue;
    catalogue::Modifier& line = *entry.add_modifiers();
    line.set_stat(content.stat(stat).key);
    line.set_flat(sim::saturated(total.flat));
    line.set_percent(sim::saturated(total.percent));
  }
}

void describe(const sim::SkillDefinition& skill, catalogue::Skill& entry) {
  constexpr std::array targets{"enemy", "ally", "tile", "self"};
  entry.set_key(skill.key);
  entry.set_target(targets[static_cast<std::size_t>(skill.target)]);
  entry.set_range(static_cast<double>(skill.range) / one_tile);
  entry.set_cooldown(skill.cooldown.name);
}

}  // namespace

std::string Publisher::add(PublicFile file, std::string_view ending) {
  const std::string address = fmt::format("game/{}.{}", digest_of(file.bytes), ending);
  publication_.files.try_emplace(address, std::move(file));
  return address;
}

const Publisher::Image& Publisher::add_image(const std::string& path) {
  const auto [entry, is_new] = images_.try_emplace(path);
  if (is_new) {
    loading_.other_files.insert(path);
    entry->second = read_image(path);
  }
  return entry->second;
}

Publisher::Image Publisher::read_image(const std::string& path) {
  const auto omit = [&](std::string_view why) {
    return Image{.problem = fmt::format("the image {} {}", path, why)};
  };
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return omit("cannot be read: " + error.message());
  if (image_bytes_ + size > most_image_mb << 20)
    return omit(fmt::format("would take the game's images past {} MiB", most_image_mb));
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    return omit("cannot be read");
  for (const Format& format : formats) {
    if (size <= format.offset || bytes.compare(format.offset, format.signature.size(), format.signature) != 0)
      continue;
    image_bytes_ += size;
    return {add({fmt::format("image/{}", format.name), std::move(bytes)}, format.name)};
  }
  return omit("is no PNG, JPEG, GIF or WebP");
}

Publication Publisher::finish() && {
  const sim::Content& content = loading_.content;
  catalogue_.set_walk_speed(static_cast<double>(content.rules.walk_per_second) / one_tile);
  for (const auto& [key, item] : content.items) describe(item, content, *catalogue_.add_items());
  for (const auto& [key, skill] : content.skills) {
    if (skill.is_for_players) describe(skill, *catalogue_.add_skills());
  }
  constexpr std::string_view directive = ".command ";
  for (const std::string& event : content.handled_events) {
    if (event.starts_with(directive)) catalogue_.add_commands(event.substr(directive.size()));
  }
  for (const auto& [path, image] : images_) {
    if (!image.problem.empty()) publication_.omissions.push_back(image.problem);
  }
  wire::append_message(publication_.catalogue, wire::Form::json, catalogue_);
  return std::move(publication_);
}

}  // namespace passerby::content
