#include "content/published/art.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "content/definitions/fields.hpp"
#include "content/definitions/table.hpp"
#include "content/numbers.hpp"
#include "sim/definitions/category.hpp"

namespace passerby::content {
namespace {

namespace category = sim::category;

constexpr std::int64_t most_pixels = 4096;
constexpr std::int64_t most_pictures = 1'000'000;

std::vector<std::uint32_t> numbers_in(const JsonNode& field, std::int64_t least, std::int64_t most,
                                      std::string_view what) {
  const auto fits = [&](const nlohmann::json& each) {
    return parse_number(each.dump(), least, most).has_value();
  };
  if (!field.value().is_array() || !std::ranges::all_of(field.value(), fits)) field.must_be(what);
  return field.value().get<std::vector<std::uint32_t>>();
}

tiled::Point pixels_in(const JsonNode& field, std::int64_t least) {
  constexpr std::string_view what = "two whole numbers of pixels, such as [16, 24]";
  const std::vector<std::uint32_t> pair = numbers_in(field, least, most_pixels, what);
  if (pair.size() != 2) field.must_be(what);
  return {static_cast<double>(pair[0]), static_cast<double>(pair[1])};
}

/// What all the pictures of one image have in common.
catalogue::Picture layout_of(const JsonNode& entry) {
  const auto number = [&](const char* key, std::uint32_t otherwise) {
    const std::optional<JsonNode> field = entry.member(key);
    return field ? static_cast<std::uint32_t>(field->integer(1, most_pixels)) : otherwise;
  };
  constexpr std::uint32_t usual_tile = 16;
  constexpr double feet = 3;
  catalogue::Picture layout;
  layout.set_frames(number("frames", 1));
  layout.set_directions(number("directions", 1));
  if (layout.directions() != 1 && layout.directions() != 4) entry.member("directions")->must_be("1 or 4");
  layout.set_pixels_per_tile(number("tile", usual_tile));
  const auto side = static_cast<double>(layout.pixels_per_tile());
  const tiled::Point cell =
      entry.member("cell") ? pixels_in(*entry.member("cell"), 1) : tiled::Point{side, side};
  set_point(*layout.mutable_cell(), cell);
  set_point(*layout.mutable_anchor(), entry.member("anchor") ? pixels_in(*entry.member("anchor"), 0)
                                                             : tiled::Point{cell.x / 2, cell.y - feet});
  layout.set_flat(entry.member("flat") && truth_in(*entry.member("flat")));
  return layout;
}

/// By group and key.
using Pictured = std::set<std::pair<std::string, std::string>>;

void add_pictures(const JsonNode& field, const catalogue::Picture& layout, Pictured& pictured,
                  Loading& loading, Publisher& publisher) {
  const auto add = [&](const std::string& key, std::int64_t number) {
    catalogue::Picture& picture = *publisher.catalogue().add_pictures() = layout;
    picture.set_group(field.key());
    picture.set_key(key);
    picture.set_first_cell(static_cast<std::uint32_t>(number) * layout.frames() * layout.directions());
  };
  if (field.key() == "players") {
    for (const std::uint32_t number :
         numbers_in(field, 0, most_pictures, "a list of pictures' numbers, such as [0, 1]"))
      add("", number);
    return;
  }
  // Scripts make some names up, so those are not checked.
  const std::map<std::string_view, std::string_view> checked_as{{"npcs", ""},
                                                                {"looks", ""},
                                                                {"icons", ""},
                                                                {"kinds", category::kind},
                                                                {"items", category::item},
                                                                {"projectiles", category::projectile},
                                                                {"skills", category::skill}};
  if (!checked_as.contains(field.key()))
    field.unknown_key({"cell", "frames", "directions", "anchor", "tile", "flat", "players", "npcs", "kinds",
                       "looks", "items", "icons", "projectiles", "skills"});
  for (const JsonNode& each : field.members()) {
    add(each.key(), each.integer(0, most_pictures));
    if (!pictured.emplace(field.key(), each.key()).second)
      loading.diagnostics.warning(each.key_location(),
                                  "an image above has a picture of this too, and only one is drawn");
    try {
      loading.require(checked_as.at(field.key()), each.key(), each.key_location());
    } catch (const SourceError& unknown) {
      // A picture that nothing uses does no harm.
      loading.diagnostics.warning(each.key_location(), unknown.what());
    }
  }
}

}  // namespace

void publish_art(const std::filesystem::path& file, Loading& loading, Publisher& publisher) {
  Pictured pictured;
  load_table(file, "art", loading, [&](const JsonNode& entry, const auto& read_fields) {
    catalogue::Picture layout = layout_of(entry);
    const Publisher::Image& image =
        publisher.add_image((file.parent_path() / entry.key()).lexically_normal());
    if (!image.problem.empty()) loading.diagnostics.warning(entry.key_location(), image.problem);
    layout.mutable_image()->set_address(image.address);
    read_fields([&](const JsonNode& field) {
      const std::string& key = field.key();
      if (key != "cell" && key != "frames" && key != "directions" && key != "anchor" && key != "tile" &&
          key != "flat")
        add_pictures(field, layout, pictured, loading, publisher);
    });
  });
}

}  // namespace passerby::content
