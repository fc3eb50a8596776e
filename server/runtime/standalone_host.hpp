#pragma once

#include "runtime/gateway/gateway.hpp"
#include "runtime/zones.hpp"

namespace passerby::runtime {

/// Runs the whole world: the realm, each room, and a zone for each map that the game has or has had.
class StandaloneHost : public ZoneHost {
 public:
  /// `stop` is called if another server takes over.
  StandaloneHost(Zones& zones, Gateway& gateway, Services services, std::function<void()> stop);

  void start() override;
  void reload(const content::Game& game) override;
  void on_fenced(const std::string& owner, std::uint64_t epoch) override;
  [[nodiscard]] bool finish(std::chrono::seconds patience) override;

 private:
  void open_missing(const sim::ContentRef& content, std::vector<std::string> names);
  void need_rooms(std::size_t count);
  void open_rooms(std::size_t count);
  void open(const sim::ContentRef& content, const std::string& name, std::shared_ptr<memory::Pool> pool);

  Zones& zones_;
  Gateway& gateway_;
  Services services_;
  std::function<void()> stop_;
  std::atomic<bool> is_fenced_ = false;
  std::atomic<std::size_t> rooms_ = 0;
  std::atomic<bool> is_opening_rooms_ = false;
  std::atomic<bool> has_warned_of_rooms_ = false;
  /// It is held while the store is waited for.
  std::mutex opening_;
  bool is_finished_ = false;
};

}  // namespace passerby::runtime
