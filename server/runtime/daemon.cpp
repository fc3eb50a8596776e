#include "runtime/daemon.hpp"

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "bus/local_bus.hpp"
#include "net/descriptors.hpp"
#include "net/http_port.hpp"
#include "runtime/gateway.hpp"
#include "runtime/health.hpp"
#include "runtime/web/site.hpp"
#include "runtime/zones.hpp"
#include "store/data_folder.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace passerby::runtime {
namespace {

/// Docker kills a container 10 s after asking it to stop.
constexpr std::chrono::seconds time_to_save{7};

net::Limits limits_of(const content::Settings& settings) {
  return {.connections = settings.max_connections,
          .message_bytes = settings.max_message_bytes,

          .commands_per_second = settings.commands_per_second,
          .login_timeout = settings.login_timeout,
          .idle_timeout = settings.idle_timeout};
}

std::unique_ptr<net::Tls> tls_of(const content::Settings& settings) {
  if (settings.tls_certificate.empty()) return nullptr;
  return std::make_unique<net::Tls>(settings.tls_certificate, settings.tls_key);
}

std::size_t tick_thread_count(const content::Game& game) {
  if (game.settings.zone_threads > 0) return game.settings.zone_threads;
  return std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1,
                                 game.content->maps.size() + game.content->rules.most_rooms);
}

}  // namespace

class Daemon::Parts : Pinned {
 public:
  Parts(const content::Game& game, GameSource source)
      : log(game.settings.log_level),
        tls(tls_of(game.settings)),
        site(game, log),
        is_dev(game.settings.dev),
        serves_client(game.settings.web_client),
        data(game.settings.data),
        store(store::open_sqlite(data.database_path())),
        clock(game.settings.time_zone),
        tick_threads("zones", tick_thread_count(game)),
        store_worker(*store, bus, log, game.settings.ledger_retention, [this] { network.stop(); }),
        doorman(network, *store, {game.settings.ticket_secret, game.settings.max_characters}, store_worker,
                log),
        gateway(network, listening(game.settings, game.settings.port), limits_of(game.settings),
                ConnectionId{records::first_id_of(store->claim(records::address::gateway).epoch())}, doorman,
                bus, log),
        http(network, listening(game.settings, game.settings.http_port),
             {[this](const net::HttpRequest& request) { return answer(request); },
              [this](std::shared_ptr<net::Channel> channel) { gateway.port().adopt(std::move(channel)); }}),
        zones(game.content, {tick_threads, bus, store_worker, log, clock}, gateway),
        reloader(std::move(source), game, log,
                 [this](const content::Game& reloaded) { change_to(reloaded); }) {
    network.stop_on_signals();
    network.on_hangup([this] {
      renew_certificate();
      reloader.request();
    });
    if (is_dev) log.copy_faults_to([this](std::string_view text) { show_fault(text); });
  }

  /// No thread may still be running when the parts that it calls are destroyed.
  ~Parts() {
    reloader.stop();
    tick_threads.join();
    doorman.stop();
    store_worker.stop();
  }

  bool run() {
    zones.start();
    reloader.start();
    log.info(fmt::format("serving {} on {}", counted(zones.statuses().size(), "zone"),
                         gateway.port().address().to_string()));
    if (serves_client)
      log.info(fmt::format("play at {}://{}/", tls ? "https" : "http", http.address().to_string()));
    network.run();

    log.info("stopping");
    reloader.stop();
    tick_threads.join();
    zones.close();
    gateway.port().dismiss_all("shutting_down", "the server is stopping");
    const bool saved = store_worker.finish(time_to_save);
    if (saved) {
      log.info("saved");
    } else {
      log.error("could not save before stopping");
    }
    return saved;
  }

  [[nodiscard]] net::Listening listening(const content::Settings& settings, std::uint16_t port) const {
    return {{settings.bind, port}, tls.get(), settings.send_queue_bytes};
  }

  void change_to(const content::Game& game) {
    // First, since it is slow, and the news must come before the new scripts' faults.
    const bool looks_different = site.publish(game);
    zones.reload(game.content);
    clock.set_zone(game.settings.time_zone);
    if (!looks_different && !is_dev) return;
    wire::ServerMessage message;
    message.mutable_reloaded();
    gateway.tell_everyone(std::move(message));
  }

  void renew_certificate() try {
    if (!tls) return;
    tls->reload();
    log.info("read the certificate again");
  } catch (const std::runtime_error& error) {
    log.error(fmt::format("the old certificate stays: {}", error.what()));
  }

  void show_fault(std::string_view text) {
    wire::ServerMessage message;
    message.mutable_fault()->mutable_text()->assign(text);
    gateway.tell_everyone(std::move(message));
  }

  [[nodiscard]] net::HttpResponse answer(const net::HttpRequest& request) {
    if (request.path != "/healthz") return site.answer(request);
    return health_report(zones.statuses(),
                         {store_worker.is_failing(), reloader.applied(), reloader.refused()},
                         net::Clock::now());
  }

  Log log;
  std::unique_ptr<net::Tls> tls;
  Site site;
  bool is_dev;
  bool serves_client;
  store::DataFolder data;
  std::unique_ptr<store::Store> store;
  WallClock clock;
  bus::LocalBus bus;
  net::EventLoop network;
  net::ThreadPool tick_threads;
  StoreWorker store_worker;
  Doorman doorman;
  Gateway gateway;
  net::HttpPort http;
  Zones zones;
  Reloader reloader;
};

Daemon::Daemon(const content::Game& game, GameSource source) {
  net::allow_most_descriptors();
  wire::silence_library_log();
  parts_ = std::make_unique<Parts>(game, std::move(source));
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
