#include "bus/nats_bus.hpp"

#include <fmt/core.h>
#include <nats/nats.h>
#include <atomic>
#include <condition_variable>
#include <thread>
#include <utility>
#include <vector>

#include "bus/fragments.hpp"
#include "bus/local_bus.hpp"

namespace passerby::bus {

namespace {

constexpr std::size_t most_bytes_waiting = std::size_t{64} << 20;
constexpr std::int64_t patience_ms = 2000;

struct Destroy {
  void operator()(natsOptions* options) const { natsOptions_Destroy(options); }
  void operator()(natsConnection* connection) const { natsConnection_Destroy(connection); }
  void operator()(natsSubscription* subscription) const { natsSubscription_Destroy(subscription); }
  void operator()(natsMsg* message) const { natsMsg_Destroy(message); }
};

template <class Object>
using Owned = std::unique_ptr<Object, Destroy>;

/// Without the URL, which may hold a password.
void check(natsStatus status) {
  if (status != NATS_OK)
    throw std::runtime_error(fmt::format("cannot reach NATS: {}", natsStatus_GetText(status)));
}

Owned<natsConnection> connect_to(const std::string& urls, NodeId self) {
  natsOptions* options = nullptr;
  check(natsOptions_Create(&options));
  const Owned<natsOptions> owner(options);
  std::vector<std::string> servers(1);
  for (const char character : urls)
    character == ',' ? void(servers.emplace_back()) : servers.back().push_back(character);
  std::vector<const char*> pointers(servers.size());
  std::ranges::transform(servers, pointers.begin(), [](const std::string& url) { return url.c_str(); });
  check(natsOptions_SetServers(options, pointers.data(), static_cast<int>(pointers.size())));
  if (urls.starts_with("tls://")) check(natsOptions_SetSecure(options, true));
  check(natsOptions_SetName(options, fmt::format("passerby node {}", raw(self)).c_str()));
  check(natsOptions_SetMaxReconnect(options, INT32_MAX));
  check(natsOptions_SetReconnectWait(options, 200));
  // So that nothing stale is sent when the connection is back.
  check(natsOptions_SetReconnectBufSize(options, 1));
  check(natsOptions_SetPingInterval(options, patience_ms));
  check(natsOptions_SetWriteDeadline(options, patience_ms));
  check(natsOptions_SetSendAsap(options, true));
  // Or the library prints to stderr. What a slow reader loses shows as a gap.
  check(natsOptions_SetErrorHandler(
      options, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr));
  natsConnection* connection = nullptr;
  check(natsConnection_Connect(&connection, options));
  return Owned<natsConnection>(connection);
}

/// Reads one subject, on a thread of its own.
class Listener {
 public:
  Listener(natsConnection* connection, const std::string& subject, Bus::Subscriber subscriber)
      : subscriber_(std::move(subscriber)) {
    natsSubscription* made = nullptr;
    check(natsConnection_SubscribeSync(&made, connection, subject.c_str()));
    subscription_.reset(made);
    thread_ = std::jthread([this](const std::stop_token& stop) { listen(stop); });
    pthread_setname_np(thread_.native_handle(), "bus in");
  }

  ~Listener() { natsSubscription_Unsubscribe(subscription_.get()); }

 private:
  void listen(const std::stop_token& stop) {
    Reassembly reassembly;
    while (!stop.stop_requested()) {
      natsMsg* received = nullptr;
      const natsStatus status = natsSubscription_NextMsg(&received, subscription_.get(), patience_ms);
      if (status == NATS_INVALID_SUBSCRIPTION || status == NATS_CONNECTION_CLOSED) return;
      if (status != NATS_OK) continue;
      const Owned<natsMsg> message(received);
      const std::optional<std::string> bytes = reassembly.add(
          {natsMsg_GetData(received), static_cast<std::size_t>(natsMsg_GetDataLength(received))});
      if (records::Envelope envelope; bytes && envelope.ParseFromString(*bytes))
        subscriber_(std::move(envelope));
    }
  }

  Bus::Subscriber subscriber_;
  Owned<natsSubscription> subscription_;
  std::jthread thread_;
};

}  // namespace

class NatsBus::Link {
 public:
  Link(const std::string& urls, const std::string& world_id, NodeId self)
      : prefix_("passerby." + world_id + "."), self_(self), connection_(connect_to(urls, self)) {
    pthread_setname_np(sender_.native_handle(), "bus out");
  }

  void subscribe(const std::string& address, const Subscriber& subscriber) {
    auto listener = std::make_unique<Listener>(connection_.get(), subject_of(address), subscriber);
    here_.subscribe(address, subscriber);
    const std::scoped_lock lock(mutex_);
    listeners_[address] = std::move(listener);
  }

  void unsubscribe(const std::string& address) {
    here_.unsubscribe(address);
    std::unique_lock lock(mutex_);
    const auto listener = listeners_.extract(address);
    lock.unlock();
  }

  void publish(const records::Envelope& envelope) {
    if (here_.deliver(envelope)) return;
    Outgoing message{subject_of(envelope.to()), envelope.SerializeAsString()};
    const std::scoped_lock lock(mutex_);
    if (bytes_waiting_ > most_bytes_waiting) return void(++dropped_);
    bytes_waiting_ += message.bytes.size() + sizeof message;
    waiting_.push_back(std::move(message));
    has_work_.notify_one();
  }

  [[nodiscard]] Status status() const { return {is_connected_, dropped_}; }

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

  void keep_sending(const std::stop_token& stop) {
    for (bool is_last_round = false; !is_last_round;) {
      std::unique_lock lock(mutex_);
      has_work_.wait_for(lock, stop, std::chrono::milliseconds(100), [this] { return !waiting_.empty(); });
      is_last_round = stop.stop_requested();
      const std::vector<Outgoing> batch = std::exchange(waiting_, {});
      bytes_waiting_ = 0;
      lock.unlock();
      is_connected_ = natsConnection_Status(connection_.get()) == NATS_CONN_STATUS_CONNECTED;
      for (const Outgoing& message : batch) send(message);
    }
    if (is_connected_) natsConnection_FlushTimeout(connection_.get(), patience_ms / 2);
  }

  void send(const Outgoing& message) {
    const std::int64_t most_bytes =
        std::max<std::int64_t>(natsConnection_GetMaxPayload(connection_.get()), 64);
    cut_into_fragments(message.bytes, static_cast<std::uint32_t>(self_), ++last_number_, most_bytes,
                       [&](std::string_view fragment) {
                         // One failure drops the rest of the batch, since each try could take the whole
                         // deadline.
                         is_connected_ = is_connected_ &&
                                         natsConnection_Publish(connection_.get(), message.subject.c_str(),
                                                                fragment.data(),
                                                                static_cast<int>(fragment.size())) == NATS_OK;
                       });
    if (!is_connected_) ++dropped_;
  }

  std::string prefix_;
  NodeId self_;
  Owned<natsConnection> connection_;
  LocalBus here_;
  std::atomic<bool> is_connected_ = true;
  std::atomic<std::int64_t> dropped_ = 0;
  std::uint32_t last_number_ = 0;

  std::mutex mutex_;
  std::condition_variable_any has_work_;
  std::vector<Outgoing> waiting_;
  std::size_t bytes_waiting_ = 0;
  std::map<std::string, std::unique_ptr<Listener>> listeners_;
  std::jthread sender_{[this](const std::stop_token& stop) { keep_sending(stop); }};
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

NatsBus::Status NatsBus::status() const {
  return link_->status();
}

}  // namespace passerby::bus
