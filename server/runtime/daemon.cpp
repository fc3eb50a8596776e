#include "runtime/daemon.hpp"

#include <fmt/core.h>

#include <deque>
#include <random>

#include "bus/local_bus.hpp"
#include "net/descriptors.hpp"
#include "net/http_port.hpp"
#include "runtime/gateway.hpp"
#include "runtime/health.hpp"
#include "runtime/realm_runner.hpp"
#include "store/data_folder.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace passerby::runtime {
namespace {

/// Docker kills a container 10 s after asking it to stop.
constexpr std::chrono::seconds time_to_save{7};

net::Limits limits_of(const content::Settings& settings) {
  return {.connections = settings.max_connections,
          .message_bytes = settings.max_message_bytes,
          .send_queue_bytes = settings.send_queue_bytes,
          .commands_per_second = settings.commands_per_second,
          .login_timeout = settings.login_timeout,
          .idle_timeout = settings.idle_timeout};
}

std::size_t tick_thread_count(const content::Game& game) {
  if (game.settings.zone_threads > 0) return game.settings.zone_threads;
  return std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, game.content.maps.size());
}

Seed unpredictable_seed() {
  std::random_device entropy;
  return Seed{std::uint64_t{entropy()} << 32 | entropy()};
}

}  // namespace

class Daemon::Parts : Pinned {
 public:
  explicit Parts(const content::Game& game)
      : log(game.settings.log_level),
        data(game.settings.data),
        store(store::open_sqlite(data.database_path())),
        pool({game.content.maps.size() * game.content.rules.zone_pages().count}),
        tick_threads("zones", tick_thread_count(game)),
        store_worker(*store, bus, log, game.settings.ledger_retention, [this] { network.stop(); }),
        doorman(network, *store, {game.settings.ticket_secret, game.settings.max_characters}, store_worker,
                log),
        gateway(network, {game.settings.bind, game.settings.port}, limits_of(game.settings),
                ConnectionId{records::first_id_of(store->claim(records::address::gateway).epoch())}, doorman,
                bus, log),
        http(network, {game.settings.bind, game.settings.http_port},
             [this](std::string_view path) { return answer(path); }),
        realm(game.content, services()) {
    network.stop_on_signals();
    for (const auto& [name, map] : game.content.maps) {
      gateway.add_zone(name, zones.emplace_back(game.content, name, pool, unpredictable_seed(), services(),
                                                gateway.outlet()));
    }
  }

  /// No thread may still be running when the parts that it calls are destroyed.
  ~Parts() {
    tick_threads.join();
    doorman.stop();
    store_worker.stop();
  }

  bool run() {
    realm.start();
    for (ZoneRunner& zone : zones) zone.start();
    log.info(fmt::format("serving {} zone{} on {}", zones.size(), zones.size() == 1 ? "" : "s",
                         gateway.port().address().to_string()));
    network.run();

    log.info("stopping");
    tick_threads.join();
    for (ZoneRunner& zone : zones) zone.close();
    gateway.port().dismiss_all("shutting_down", "the server is stopping");
    const bool saved = store_worker.finish(time_to_save);
    saved ? log.info("saved") : log.error("could not save before stopping");
    return saved;
  }

  Services services() { return {tick_threads, bus, store_worker, log}; }

  [[nodiscard]] net::HttpResponse answer(std::string_view path) const {
    if (path != "/healthz") return {.status = 404, .body = "not found\n"};
    std::vector<ZoneStatus> statuses;
    statuses.reserve(zones.size());
    for (const ZoneRunner& zone : zones) statuses.push_back(zone.status());
    return health_report(statuses, store_worker.is_failing(), net::Clock::now());
  }

  Log log;
  store::DataFolder data;
  std::unique_ptr<store::Store> store;
  memory::Pool pool;
  bus::LocalBus bus;
  net::EventLoop network;
  net::ThreadPool tick_threads;
  StoreWorker store_worker;
  Doorman doorman;
  Gateway gateway;
  net::HttpPort http;
  RealmRunner realm;
  std::deque<ZoneRunner> zones;
};

Daemon::Daemon(const content::Game& game) {
  net::allow_most_descriptors();
  wire::silence_library_log();
  parts_ = std::make_unique<Parts>(game);
}

Daemon::~Daemon() = default;

net::Address Daemon::game_address() const {
  return parts_->gateway.port().address();
}

net::Address Daemon::http_address() const {
  return parts_->http.address();
}

bool Daemon::run() {
  return parts_->run();
}

}  // namespace passerby::runtime
