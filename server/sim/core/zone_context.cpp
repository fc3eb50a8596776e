#include "sim/core/zone_context.hpp"

namespace passerby::sim {

ZoneContext::ZoneContext(ContentRef game, std::string zone_name, records::Furnish copy, memory::Pool& pool,
                         Seed seed, Tick start)
    : id{copy.map(), InstanceId{copy.instance()}},
      furnishing(std::move(copy)),
      rules(id.is_instance() ? game->rules.for_instance() : game->rules),
      host(std::move(zone_name)),
      ground(game->maps.at(id.map).terrain),
      now(start),
      random(seed),
      arena(pool, rules.zone_pages()),
      content_(std::move(game)),
      map_(content_, &content_->maps.at(id.map)) {}

std::shared_ptr<const ZoneMap> ZoneContext::replace_content(ContentRef game) {
  content_ = std::move(game);
  rules.retune(content_->rules);
  std::shared_ptr<const ZoneMap> old = map_;
  map_ = is_closed() ? std::make_shared<const ZoneMap>(ZoneMap{old->terrain})
                     : std::shared_ptr<const ZoneMap>(content_, &content_->maps.at(id.map));
  ground.redraw(map_->terrain);
  return old;
}

const std::string* ZoneContext::room_of(std::string_view map_name) const {
  for (const records::Furnish::Part& part : furnishing.parts()) {
    if (part.map() == map_name) return &part.room();
  }
  return nullptr;
}

void ZoneContext::refuse(const char* reason) {
  last_refusal = reason;
  ++refusals;
  if (now < quiet_until_) return;
  quiet_until_ = after(std::chrono::seconds(1));
  output.log.push_back({LogLine::Kind::warning, reason});
}

}  // namespace passerby::sim
