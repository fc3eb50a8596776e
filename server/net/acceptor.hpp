#pragma once

#include <functional>
#include <memory>

#include "base/pinned.hpp"
#include "net/address.hpp"
#include "net/address_quota.hpp"
#include "net/event_loop.hpp"
#include "net/opening.hpp"
#include "net/peer.hpp"
#include "net/protection.hpp"
#include "net/transport.hpp"

namespace passerby::net {

struct Listening {
  Address address;
  Protection protection;
  /// A peer that lets more than this pile up unread is disconnected. No message is ever skipped.
  std::size_t send_queue_bytes = 0;
  AddressLimit per_address;
  /// It may use the file descriptors that are kept from players.
  bool is_for_operators = false;
  /// Where the address has the port 0, this one is taken if it is free.
  std::uint16_t preferred_port = 0;
};

/// Listens on the first of some loops, and deals the peers that connect out to them all, in turn.
class Acceptor : Pinned {
 public:
  /// It is called on the first loop. The header is absent unless a trusted proxy has sent one.
  using OnAccept = std::function<void(Accepted, ProxyHeader::State)>;

  /// `tls_refusal` is for a peer that speaks no TLS where it must. Throws `std::runtime_error` if the address
  /// cannot be listened on.
  Acceptor(std::span<EventLoop> loops, const Listening& listening, std::string_view tls_refusal,
           OnAccept on_accept);
  ~Acceptor();

  [[nodiscard]] Address address() const;

 private:
  struct Listener;

  void accept();
  void open(Accepted accepted);
  void hand_over(Accepted accepted, bool with_tls, ProxyHeader::State header) const;

  std::span<EventLoop> loops_;
  std::size_t turn_ = 0;
  Listening listening_;
  std::string_view tls_refusal_;
  OnAccept on_accept_;
  /// Those whose opening is awaited. More are closed at once.
  AddressQuota unopened_{{}, 4096};
  std::unique_ptr<Listener> listener_;
  Timer retry_;
};

}  // namespace passerby::net
