#include "runtime/daemon.hpp"

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "bus/local_bus.hpp"
#include "net/descriptors.hpp"
#include "net/http_port.hpp"
#include "runtime/admin/api.hpp"
#include "runtime/admin/staff_chat.hpp"
#include "runtime/cluster/cluster_host.hpp"
#include "runtime/debugging/attachment.hpp"
#include "runtime/gateway/gateway.hpp"
#include "runtime/monitoring/health.hpp"
#include "runtime/monitoring/metrics.hpp"
#include "runtime/monitoring/supervisor.hpp"
#include "runtime/provisions.hpp"
#include "runtime/standalone_host.hpp"
#include "runtime/stop_deadline.hpp"
#include "runtime/web/site.hpp"
#include "runtime/zones.hpp"
#include "store/data_folder.hpp"
#include "store/world_location.hpp"

namespace passerby::runtime {
namespace {

/// Docker kills a container 10 s after asking it to stop.
constexpr std::chrono::seconds time_to_save{7};
constexpr std::chrono::seconds time_to_stop{8};
/// A zone that stands at a breakpoint keeps its thread, and logins must go on.
constexpr std::size_t threads_for_a_debugger = 1;

}  // namespace

class Daemon::Parts : Pinned {
 public:
  Parts(const content::Game& game, GameSource source, Log& its_log)
      : log(its_log),
        tls(tls_of(game.settings)),
        site(game, log),
        is_dev(game.settings.dev),
        serves_client(game.settings.web_client),
        has_public_metrics(game.settings.public_metrics),
        world(whereabouts_of(game.settings)),
        data(game.settings.data),
        store(store::open_to_serve(world, source.folder)),
        first_id(records::first_id_of(store->claim(records::address::gateway).epoch())),
        membership(game.settings.nats.empty()
                       ? nullptr
                       : std::make_unique<cluster::Membership>(game.settings, world.postgres,
                                                               NodeId{records::epoch_of(first_id)}, log)),
        recorder(game, source.folder, log),
        attachment(is_dev, log),
        clock(game.settings.time_zone),
        network_threads(network_thread_count(game.settings)),
        tick_threads("zones", tick_thread_count(game) + (is_dev ? threads_for_a_debugger : 0)),
        store_worker(
            *store, bus, log, network, game.settings.ledger_retention,
            [this](const std::string& owner, std::uint64_t epoch) { host->on_fenced(owner, epoch); }),
        switchboard(game.settings, *store, log),
        authenticator(*store, game.settings, store_worker, log),
        gateway(network_threads.loops(),
                {players_port(game.settings, game.settings.port, tls.get()),
                 most_connections(game.settings, log), ConnectionId{first_id}},
                limits_of(game.settings), *store, authenticator, bus, log),
        http(network_threads.loops(), players_port(game.settings, game.settings.http_port, tls.get()),
             {[this](const net::HttpRequest& request, const net::HttpPort::Respond& respond) {
                respond(answer(request));
              },
              [this](net::Accepted client) { gateway.port().adopt(std::move(client)); }}),
        zones(game.content, services()),
        host(make_keeper(game)),
        reloader(std::move(source), game, log, recorder,
                 [this](const content::Game& reloaded) { change_to(reloaded); }),
        executor(
            {world, *store, bus, log, zones, network, gateway, attachment, recorder, reloader, cluster_host(),
             [this] { return status(); },
             [this](Reloader::Listener listener) { reload(std::move(listener)); }, [this] { stop_soon(); }},
            first_id),
        api(
            network, admin_port(game.settings, tls.get()), game.settings, executor, gateway.clearances(),
            [this](std::string_view path) { return probe(path); }, log),
        supervisor(network, [this] { return status().oldest_tick(); }) {
    network.stop_on_signals();
    network.on_hangup([this] { reload([](const Reloader::Result&) {}); });
    gateway.pass_staff_lines_to(
        [this](ConnectionId connection, const std::string& name, store::Role role, std::string_view line) {
          network.post(
              [this, connection, caller = admin::Caller{"chat: " + name, role}, typed = std::string(line)] {
                admin::obey_staff_line(executor, gateway, connection, caller, typed);
              });
        });
    gateway.follow(game.content);
    gateway.learn_readiness_from([this] { return status().is_ready(); });
    if (is_dev) log.copy_faults_to([this](std::string_view text) { show_fault(text); });
  }

  /// No thread may still be running when the parts that it calls are destroyed.
  ~Parts() {
    attachment.close();
    executor.stop();
    reloader.stop();
    host->halt();
    tick_threads.join();
    switchboard.stop();
    authenticator.stop();
    store_worker.stop();
  }

  bool run() {
    reloader.start();
    log.info("the world is in " + world.description());
    log.info(fmt::format("serving {} on {}", counted(zones.statuses().size(), "zone"),
                         gateway.port().address().to_string()));
    if (serves_client)
      log.info(fmt::format("play at {}://{}/", tls ? "https" : "http", http.address().to_string()));
    log.info("`passerby ctl` and the operator's page use " + api.url());
    Supervisor::say_ready("serving");
    network_threads.run();

    stop_deadline.start(time_to_stop);
    Supervisor::say_stopping();
    log.info("stopping");
    attachment.close();

    // A reload that is under way is not waited for: it may be slow, or its disk may hang.
    for (Gate& gate : gateway.gates())
      gate.connections().dismiss_all("shutting_down", phrase("The server is stopping."));
    const bool saved = host->finish(time_to_save);
    if (saved) {
      stop_deadline.note_saved();
      log.info("saved");
    } else {
      log.error("could not save before stopping");
    }
    return saved;
  }

  [[nodiscard]] Services services() {
    return {tick_threads, bus, store_worker, log, clock, recorder, switchboard, attachment};
  }

  [[nodiscard]] std::unique_ptr<ZoneHost> make_keeper(const content::Game& game) {
    if (membership)
      return std::make_unique<cluster::ClusterHost>(game, *membership, zones, gateway, *store, services(),
                                                    network);
    return std::make_unique<StandaloneHost>(zones, gateway, services(), [this] { network.stop(); });
  }

  [[nodiscard]] cluster::ClusterHost* cluster_host() const {
    return dynamic_cast<cluster::ClusterHost*>(host.get());
  }

  void stop_soon() {
    network.post([this] { stopping.fire_at(net::Clock::now() + std::chrono::milliseconds(250)); });
  }

  void change_to(const content::Game& game) {
    // First, since it is slow, and the news must come before the new scripts' faults.
    const bool looks_different = site.publish(game);
    host->reload(game);
    gateway.follow(game.content);
    clock.set_zone(game.settings.time_zone);
    if (!looks_different && !is_dev) return;
    wire::ServerMessage message;
    message.mutable_reloaded();
    gateway.tell_everyone(message);
  }

  void reload(Reloader::Listener listener) {
    Supervisor::say_reloading();
    reloader.request(
        [listener = std::move(listener), problem = renew_certificate()](Reloader::Result result) {
          if (problem) {
            result.is_applied = false;
            result.message = *problem + '\n' + result.message;
          }
          Supervisor::say_ready(result.message);
          listener(result);
        });
  }

  /// Gives what went wrong.
  [[nodiscard]] std::optional<std::string> renew_certificate() try {
    if (!tls) return std::nullopt;
    tls->reload();
    log.info("read the certificate again");
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    const std::string problem = fmt::format("the old certificate stays: {}", error.what());
    log.error(problem);
    return problem;
  }

  void show_fault(std::string_view text) {
    wire::ServerMessage message;
    message.mutable_fault()->mutable_text()->assign(text);
    gateway.tell_everyone(message);
  }

  [[nodiscard]] net::HttpResponse answer(const net::HttpRequest& request) {
    if (request.method != "GET" && request.method != "HEAD") {
      net::HttpResponse refusal = net::HttpResponse::with(405, "only GET and HEAD are allowed\n");
      refusal.headers = {{"Allow", "GET, HEAD"}};
      return refusal;
    }
    std::optional<net::HttpResponse> report =
        has_public_metrics ? probe(request.path) : bare_probe(request.path);
    return report ? std::move(*report) : site.answer(request);
  }

  [[nodiscard]] std::optional<net::HttpResponse> probe(std::string_view path) {
    if (path == "/healthz") return health_report(status());
    if (path == "/metrics") return metrics_report(status());
    return bare_probe(path);
  }

  /// What a load balancer needs, and nothing about the world.
  [[nodiscard]] std::optional<net::HttpResponse> bare_probe(std::string_view path) {
    if (path == "/healthz") return bare_health_report(status());
    if (path == "/readyz") return readiness_report(status());
    return std::nullopt;
  }

  [[nodiscard]] ServerStatus status() {
    const net::Clock::time_point now = net::Clock::now();
    std::vector<ZoneStatus> statuses = zones.statuses();
    // Or the service's watchdog would take a breakpoint for a hang.
    for (ZoneStatus& each : attachment.is_holding() ? statuses : std::span<ZoneStatus>())
      each.last_tick = now;
    return {.now = now,
            .uptime = std::chrono::floor<std::chrono::seconds>(now - start),
            .zones = std::move(statuses),
            .realms_last_tick = zones.realms_last_tick(),
            .store = store_worker.status(),
            .cluster = membership ? std::optional(cluster_host()->status()) : std::nullopt,
            .connections = gateway.port().counts(),
            .is_recording = recorder.is_recording(),
            .logins = gateway.logins(),
            .reloads = reloader.applied(),
            .reloads_refused = reloader.refused(),
            .faults = log.fault_count()};
  }

  Log& log;
  /// First, so that it outlasts all that could hang.
  StopDeadline stop_deadline{log};
  net::Clock::time_point start = net::Clock::now();
  std::unique_ptr<net::Tls> tls;
  Site site;
  bool is_dev;
  bool serves_client;
  bool has_public_metrics;
  store::WorldLocation world;
  store::DataFolder data;
  std::unique_ptr<store::Store> store;
  /// Of this run's connections, and of its orders.
  std::uint64_t first_id;
  /// Null on one machine.
  std::unique_ptr<cluster::Membership> membership;
  Recorder recorder;
  debugging::Attachment attachment;
  WallClock clock;
  bus::LocalBus local_bus;
  bus::Bus& bus = membership ? static_cast<bus::Bus&>(membership->bus()) : local_bus;
  net::NetworkThreads network_threads;
  net::EventLoop& network = network_threads.first();
  net::ThreadPool tick_threads;
  StoreWorker store_worker;
  Switchboard switchboard;
  Authenticator authenticator;
  Gateway gateway;
  net::HttpPort http;
  Zones zones;
  std::unique_ptr<ZoneHost> host;
  Reloader reloader;
  admin::Executor executor;
  admin::Api api;
  Supervisor supervisor;
  net::Timer stopping{network, [this] { network.stop(); }};
};

Daemon::Daemon(const content::Game& game, GameSource source, Log& log) {
  net::allow_most_descriptors();
  wire::silence_library_log();
  parts_ = std::make_unique<Parts>(game, std::move(source), log);
  parts_->host->start();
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
