#pragma once

#include <functional>
#include <memory>

#include "base/pinned.hpp"
#include "net/address.hpp"
#include "net/address_quota.hpp"
#include "net/channel.hpp"
#include "net/event_loop.hpp"
#include "net/tls.hpp"

namespace passerby::net {

struct Listening {
  Address address;
  /// Null for plain TCP.
  const Tls* tls = nullptr;
  /// A peer that lets more than this pile up unread is disconnected. No message is ever skipped.
  std::size_t send_queue_bytes = 0;
  AddressLimit per_address;
  /// It may use the file descriptors that are kept from players.
  bool is_for_operators = false;
};

/// Listens on a port, and hands over a channel for each peer that connects.
class Acceptor : Pinned {
 public:
  /// `tls_refusal` is for a peer that speaks no TLS where it must. Throws `std::runtime_error` if the address
  /// cannot be listened on.
  Acceptor(EventLoop& loop, const Listening& listening, std::string_view tls_refusal,
           std::function<void(std::shared_ptr<Channel>)> on_accept);
  ~Acceptor();

  [[nodiscard]] Address address() const;

 private:
  struct Listener;

  void accept();

  EventLoop& loop_;
  Listening listening_;
  std::string_view tls_refusal_;
  std::function<void(std::shared_ptr<Channel>)> on_accept_;
  std::unique_ptr<Listener> listener_;
  Timer retry_;
};

}  // namespace passerby::net
