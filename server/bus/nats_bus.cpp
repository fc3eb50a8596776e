#include "bus/nats_bus.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <condition_variable>
#include <random>
#include <thread>
#include <utility>
#include <vector>

#include "bus/fragments.hpp"
#include "bus/local_bus.hpp"
#include "bus/nats_connection.hpp"

namespace passerby::bus {

namespace {

constexpr std::size_t most_bytes_waiting = std::size_t{64} << 20;
/// Also the pause between two tries to connect.
constexpr std::chrono::milliseconds look_interval{200};

}  // namespace

class NatsBus::Link {
 public:
  Link(const std::string& urls, const std::string& world_id, NodeId self)
      : prefix_("passerby." + world_id + "."), self_(self), servers_(nats_servers_in(urls)) {
    // So that the nodes spread over the servers.
    std::ranges::shuffle(servers_, std::minstd_rand(std::random_device()()));
    connect();
    if (!connection_) throw std::runtime_error("cannot reach NATS: " + status_.problem);
    sender_ = std::jthread([this](const std::stop_token& stop) { keep_sending(stop); });
    pthread_setname_np(sender_.native_handle(), "bus out");
  }

  void subscribe(const std::string& address, const Subscriber& subscriber) {
    const std::string subject = subject_of(address);
    const std::scoped_lock lock(listening_);
    if (connection_) connection_->listen(subject, subscriber);
    subscribers_[subject] = subscriber;
    here_.subscribe(address, subscriber);
  }

  void unsubscribe(const std::string& address) {
    here_.unsubscribe(address);
    const std::string subject = subject_of(address);
    const std::scoped_lock lock(listening_);
    subscribers_.erase(subject);
    if (connection_) connection_->forget(subject);
  }

  void publish(const records::Envelope& envelope) {
    if (here_.deliver(envelope)) return;
    Outgoing message{subject_of(envelope.to()), envelope.SerializeAsString()};
    const std::scoped_lock lock(mutex_);
    // It would be stale by the time that NATS is back.
    if (!status_.is_connected || bytes_waiting_ > most_bytes_waiting) return void(++status_.dropped);
    bytes_waiting_ += message.bytes.size() + sizeof message;
    waiting_.push_back(std::move(message));
    has_work_.notify_one();
  }

  [[nodiscard]] bool reaches(const std::string& address) const {
    return status().is_connected || here_.has(address);
  }

  [[nodiscard]] Status status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
  }

 private:
  struct Outgoing {
    std::string subject;
    std::string bytes;
  };

  /// A map may have any name, and a subject may not.
  [[nodiscard]] std::string subject_of(std::string_view address) const {
    std::string subject = prefix_;
    for (const unsigned char byte : address)
      subject += std::isalnum(byte) != 0 || byte == '/' ? std::string(1, static_cast<char>(byte))
                                                        : fmt::format("%{:02X}", byte);
    return subject;
  }

  /// Tries each server once.
  void connect() {
    // A server in the clear might otherwise lead to one that is meant to be reached by TLS.
    const bool has_any_tls = std::ranges::any_of(servers_, &NatsServer::needs_tls);
    std::string problems;
    for (const NatsServer& server : servers_) {
      try {
        adopt(std::make_unique<NatsConnection>(NatsConnection::Plan{
            server, fmt::format("passerby node {}", raw(self_)), server.needs_tls || !has_any_tls,
            subject_of(fmt::format("trial/{}", raw(self_)))}));
        return report("");
      } catch (const std::runtime_error& error) {
        problems.append(problems.empty() ? "" : "; ").append(error.what());
      }
    }
    report(problems);
  }

  void adopt(std::unique_ptr<NatsConnection> connection) {
    const std::scoped_lock lock(listening_);
    if (connection) {
      for (const auto& [subject, subscriber] : subscribers_) connection->listen(subject, subscriber);
    }
    connection_ = std::move(connection);
  }

  void keep_connected() {
    if (!connection_) return connect();
    const bool is_lost = connection_->is_lost();
    report(!is_lost && connection_->is_up() ? "" : connection_->problem());
    if (is_lost) adopt(nullptr);
  }

  /// An empty problem is none.
  void report(std::string problem) {
    const std::scoped_lock lock(mutex_);
    status_.is_connected = problem.empty();
    status_.problem = std::move(problem);
    if (status_.is_connected) return;
    status_.dropped += std::ssize(std::exchange(waiting_, {}));
    bytes_waiting_ = 0;
  }

  void keep_sending(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      keep_connected();
      std::unique_lock lock(mutex_);
      has_work_.wait_for(lock, stop, look_interval, [this] { return !waiting_.empty(); });
      lock.unlock();
      send_waiting();
    }
    send_waiting();
    if (status().is_connected) connection_->flush();
  }

  void send_waiting() {
    std::unique_lock lock(mutex_);
    const std::vector<Outgoing> batch = std::exchange(waiting_, {});
    bytes_waiting_ = 0;
    lock.unlock();
    // One failure drops the rest of the batch, since each try could take the whole deadline.
    const auto unsent = std::ranges::find_if(batch, [this](const Outgoing& each) { return !send(each); });
    lock.lock();
    status_.dropped += batch.end() - unsent;
  }

  bool send(const Outgoing& message) {
    bool has_worked = true;
    cut_into_fragments(message.bytes, static_cast<std::uint32_t>(self_), ++last_number_,
                       connection_->most_payload_bytes(), [&](std::string_view fragment) {
                         has_worked = has_worked && connection_->publish(message.subject, fragment);
                       });
    return has_worked;
  }

  std::string prefix_;
  NodeId self_;
  std::vector<NatsServer> servers_;
  LocalBus here_;
  std::uint32_t last_number_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable_any has_work_;
  Status status_;
  /// Empty unless connected.
  std::vector<Outgoing> waiting_;
  std::size_t bytes_waiting_ = 0;

  std::mutex listening_;
  /// By subject.
  std::map<std::string, Subscriber> subscribers_;
  /// Only the sender replaces it, and so needs no lock to use it.
  std::unique_ptr<NatsConnection> connection_;
  std::jthread sender_;
};

NatsBus::NatsBus(const std::string& urls, const std::string& world_id, NodeId self)
    : link_(std::make_unique<Link>(urls, world_id, self)) {}

NatsBus::~NatsBus() = default;

void NatsBus::subscribe(const std::string& address, Subscriber subscriber) {
  link_->subscribe(address, subscriber);
}

void NatsBus::unsubscribe(const std::string& address) {
  link_->unsubscribe(address);
}

void NatsBus::publish(const records::Envelope& envelope) {
  link_->publish(envelope);
}

bool NatsBus::reaches(const std::string& address) const {
  return link_->reaches(address);
}

NatsBus::Status NatsBus::status() const {
  return link_->status();
}

}  // namespace passerby::bus
