#include <fmt/ranges.h>

#include <cmath>

#include "base/names.hpp"
#include "runtime/admin/act_context.hpp"
#include "runtime/debugging/attachment.hpp"
#include "runtime/inspection/objects.hpp"
#include "sim/core/core.hpp"
#include "sim/zone.hpp"

namespace passerby::runtime::admin {
namespace {

constexpr std::int32_t most_cells_across = 256;
constexpr std::size_t most_objects_on_a_map = 20'000;

/// What `look` makes of the zone that the call names, between two of its ticks.
template <class Look>
auto look_into(ActContext& context, const Call& call, Look look) {
  return context.await(context.zone(call["zone"])->look([look](const sim::Zone& zone) {
    if (zone.is_vacant()) throw Refusal("not_found", "that room holds no instance now");
    return look(zone.core());
  }));
}

double to_thousandths(double number) {
  return std::round(number * 1000) / 1000;
}

/// For an act that is all share, on the node that has the zone.
Json ask_its_node(ActContext& context, const Call& call) {
  const std::optional<NodeId> holder =
      context.cluster == nullptr
          ? std::nullopt
          : context.cluster->cluster_state().leases[records::address::zone(call["zone"])].holder;
  return !holder || context.zones.has(call["zone"]) ? call.act->share(context, call)
                                                    : context.ask(*holder, call).get();
}

Json objects_here(ActContext& context, const Call& call) {
  const std::string name = call["name"];
  const std::vector<bool> by_gate = context.ask_every_gate([key = name_key(name)](Gate& gate) {
    return std::ranges::any_of(gate.attendees(),
                               [&](const Gate::Attendee& each) { return name_key(each.name) == key; });
  });
  return {{"objects",
           context.ask_every_zone([name](const sim::Zone& zone) { return describe_named(zone, name); })},
          {"is_logged_in", std::ranges::any_of(by_gate, std::identity())}};
}

Json inspect(ActContext& context, const Call& call) {
  const std::string name = call["name"];
  std::vector<Json> found;
  bool is_logged_in = false;
  for (const Share& share : context.gather(call)) {
    std::ranges::copy(share.get()["objects"], std::back_inserter(found));
    is_logged_in |= share.body.value("is_logged_in", false);
  }
  const std::optional<store::Identity> owner = context.store.find_character(name_key(name));
  if (!owner && found.empty()) throw Refusal("not_found", "no object or character is named '" + name + "'");
  if (!owner) return {{"objects", found}};

  auto player = std::ranges::find_if(found, [](const Json& each) { return each["kind"] == "player"; });
  if (player == found.end()) {
    const records::Character stored = context.store.load(owner->character);
    player = found.insert(found.begin(), Json{{"name", stored.name()},
                                              {"kind", "player"},
                                              {"online", is_logged_in},
                                              {"zone", stored.place().zone()},
                                              {"x", in_tiles(stored.place().x())},
                                              {"y", in_tiles(stored.place().y())}});
    describe_belongings(stored, *player);
  }
  const store::Clearance clearance = context.store.clearance(owner->account);
  (*player)["role"] = store::role_names[raw(clearance.role)];
  if (is_in_force(clearance.banned_until)) (*player)["banned"] = how_long(clearance.banned_until);
  if (is_in_force(clearance.muted_until)) (*player)["muted"] = how_long(clearance.muted_until);
  return {{"objects", found}};
}

Json show_object(ActContext& context, const Call& call) {
  const auto id = content::parse_number<std::uint32_t>(call["id"], 0, UINT32_MAX);
  if (!id) throw Refusal("bad_arguments", "the id must be one that `map` or `inspect` gives");
  return {{"object", look_into(context, call, [id](const sim::Core& core) {
             const world::ObjectHead* object = core.population.find_short(*id);
             if (object == nullptr) throw Refusal("not_found", "that object is gone");
             return describe_object(core, *object);
           })}};
}

struct MapSketch {
  TileArea area;
  /// Tiles along a cell's side.
  std::int32_t cell = 1;
  std::vector<std::string> walls;
  std::vector<sim::ObjectReport> objects;
  std::size_t unlisted = 0;
  Tiling tiling;
};

MapSketch sketch(const sim::Core& core) {
  const world::Terrain& terrain = core.zone.terrain();
  const TileArea& area = terrain.area();
  MapSketch map{area, (std::max(area.width, area.height) - 1) / most_cells_across + 1};
  map.tiling = terrain.tiling();
  for (std::int32_t y = 0; y < area.height; y += map.cell) {
    std::string& row = map.walls.emplace_back();
    for (std::int32_t x = 0; x < area.width; x += map.cell)
      row += terrain.is_open(Tile{area.origin.x + x, area.origin.y + y}) ? '.' : '#';
  }
  const world::Columns& columns = core.population.columns();
  for (world::Row row = 0; row < columns.size(); ++row) {
    const world::ObjectHead& object = *columns.object[row];
    if (!columns.marks[row].is_visible()) continue;
    if (map.objects.size() < most_objects_on_a_map || object.kind == world::Kind::player) {
      map.objects.push_back({object.id, object.kind, std::string(object.name.view()), columns.position[row]});
    } else {
      ++map.unlisted;
    }
  }
  return map;
}

Json draw_map(ActContext& context, const Call& call) {
  const MapSketch map = look_into(context, call, sketch);
  Json objects = Json::array();
  for (const sim::ObjectReport& each : map.objects) {
    const Vec cell =
        map.tiling.has_squares() ? each.position : squares::centre_of(map.tiling.tile_of(each.position));
    objects.push_back({{"name", each.name},
                       {"id", world::HandleTable::short_id(each.id)},
                       {"kind", world::name_of(each.kind)},
                       {"x", in_tiles(cell.x)},
                       {"y", in_tiles(cell.y)}});
  }
  Json answer{{"x", map.area.origin.x},  {"y", map.area.origin.y},
              {"width", map.area.width}, {"height", map.area.height},
              {"cell", map.cell},        {"walls", fmt::to_string(fmt::join(map.walls, "\n"))},
              {"objects", objects},      {"unlisted", map.unlisted}};
  if (map.tiling != Tiling())
    answer["grid"] = {{"orientation", map.tiling.name()},
                      {"stagger_x", map.tiling.shifts_columns},
                      {"stagger_even", map.tiling.shifts_even}};
  return answer;
}

Json time_phases(ActContext& context, const Call& call) {
  const TickTimes times = context.zone(call["zone"])->status().times;
  Json phases = Json::array();
  for (std::size_t phase = 0; phase < sim::phase_names.size(); ++phase) {
    const double total_ms = times.phases[phase].count() * 1000;
    phases.push_back(
        {{"phase", sim::phase_names[phase]},
         {"mean_ms", to_thousandths(total_ms / static_cast<double>(std::max<std::int64_t>(times.ticks, 1)))},
         {"total_ms", to_thousandths(total_ms)}});
  }
  return {
      {"ticks", times.ticks}, {"rate", context.zones.content()->rules.rate.per_second}, {"phases", phases}};
}

Json survey_pool(ActContext& context, const Call& call) {
  Json pages = Json::array();
  for (const memory::PageReport& page :
       look_into(context, call, [](const sim::Core& core) { return core.zone.arena.survey(); })) {
    pages.push_back({{"page", page.index},
                     {"holds", page.purpose},
                     {"segment_bytes", page.segment_bytes},
                     {"capacity", page.capacity},
                     {"live", page.live},
                     {"released", page.released},
                     {"pinned", page.pinned}});
  }
  return {{"page_bytes", memory::page_bytes},
          {"budget", context.zones.content()->rules.zone_pages().count},
          {"pages", pages}};
}

Json profile_scripts(ActContext& context, const Call& call) {
  const std::shared_ptr<ZoneRunner> zone = context.zone(call["zone"]);
  const Ticks enough = context.zones.content()->rules.rate.covering(std::chrono::seconds(2));
  Profile profile;
  // Each look takes a tick.
  while (profile.measured < enough) profile = context.await(zone->profile());

  const auto per_tick = [&](std::int64_t sum) {
    return to_thousandths(static_cast<double>(sum) / static_cast<double>(profile.measured.count));
  };
  Json lines = Json::array();
  for (const Profile::Line& line : profile.lines)
    lines.push_back({{"cost_per_tick", per_tick(line.cost)},
                     {"runs", line.statements_run},
                     {"line", line.name},
                     {"source", line.source}});
  return {
      {"ticks", profile.measured.count}, {"cost_per_tick", per_tick(profile.total_cost)}, {"lines", lines}};
}

Json debug(ActContext& context, const Call& call) {
  const Json request = Json::parse(call["json"], nullptr, false);
  if (!request.is_null() && !request.is_object())
    throw Refusal("bad_arguments", "a request is a JSON object, or null");
  Json messages = context.attachment.exchange(call["session"], request, context.zones.content()->programs);
  // Only a tick can be stopped, and all may be asleep.
  if (request.is_object() && request.value("command", "") == "pause") {
    for (const auto& [name, zone] : context.zones.running())
      std::ignore = zone->look([](const sim::Zone&) {});
  }
  return {{"messages", std::move(messages)}};
}

}  // namespace

std::vector<Act> zone_acts() {
  using enum store::Role;
  using enum Act::Effect;
  using enum Act::Lane;
  return {
      {"inspect",
       {"name..."},
       moderator,
       pries,
       slow,
       "Shows the players, NPCs and items of that name, or a character who is offline",
       inspect,
       objects_here},
      {"map",
       {"zone"},
       gm,
       looks,
       slow,
       "Draws a zone's walls, and lists what is in it",
       ask_its_node,
       draw_map},
      {"object", {"zone", "id"}, gm, pries, slow, "Shows one object of a zone", ask_its_node, show_object},
      {"phases",
       {"zone"},
       admin,
       looks,
       slow,
       "Shows where a zone's ticks have spent their time",
       ask_its_node,
       time_phases},
      {"pool",
       {"zone"},
       admin,
       looks,
       slow,
       "Lists a zone's pages, with their live and released segments",
       ask_its_node,
       survey_pool},
      {"debug",
       {"session", "json"},
       std::nullopt,
       looks,
       for_debugger,
       "Carries the messages of `passerby dap`",
       debug},
      {"profile",
       {"zone"},
       admin,
       looks,
       slow,
       "Measures which script lines cost a zone most",
       ask_its_node,
       profile_scripts},
  };
}

}  // namespace passerby::runtime::admin
