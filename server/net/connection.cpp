#include "net/connection.hpp"

#include <boost/asio/error.hpp>

#include "net/proxy_header.hpp"

namespace passerby::net {
namespace {

constexpr std::chrono::seconds time_to_part{2};
/// Half of what a zone sends of a crowded view before it waits to hear that the client keeps up.
constexpr std::uint32_t bytes_between_reports = 32 << 10;

/// By then a write's cost is in its bytes, and nothing is gained.
constexpr std::size_t most_held_bytes = 8 << 10;

std::string reason_for(const ErrorCode& error) {
  if (error == boost::asio::error::eof) return "closed by the client";
  if (error == boost::asio::error::no_buffer_space) return "does not read what it is sent (send_queue_bytes)";
  return error.message();
}

}  // namespace

Connection::Connection(ConnectionId id, std::shared_ptr<Transport> transport, const IpAddress& address,
                       Shared& shared)
    : id_(id),
      transport_(std::move(transport)),
      shared_(shared),
      deadline_(Clock::now() + shared.limits.login_timeout),
      pace_(shared.limits.commands_per_second),
      address_(address) {}

void Connection::turn_away(const Rejection& rejection) {
  rejection_ = &rejection;
  deadline_ = Clock::now() + time_to_part;
  read();
}

void Connection::send_frames(std::string_view frames) {
  write_frames(frames);
  if (std::exchange(resumes_on_send_, false)) resume();
}

void Connection::write_frames(std::string_view frames) {
  if (state_ != State::open) return held_.clear();
  if (!held_.empty()) frames = held_.append(frames);
  ++shared_.writes;
  unreported_bytes_ += static_cast<std::uint32_t>(frames.size());
  if (form_ == wire::Form::json) {
    shared_.outgoing.clear();
    shared_.translator.append(shared_.outgoing, frames, rate_);
    frames = shared_.outgoing;
  }
  write(frames);
  held_.clear();
  if (held_.capacity() > 4 * most_held_bytes) held_.shrink_to_fit();
  if (unreported_bytes_ >= bytes_between_reports) report_when_caught_up();
}

void Connection::hold_frames(std::string_view frames, Clock::time_point now) {
  if (held_.size() + frames.size() > most_held_bytes) return send_frames(frames);
  if (held_.empty()) held_since_ = now;
  held_ += frames;
}

void Connection::send_message(const wire::ServerMessage& message) {
  if (!held_.empty()) release_held();
  if (state_ != State::open) return;
  // Until the form is known, a person at a terminal is the likeliest reader.
  const wire::Form form =
      form_.value_or(received_.starts_with("PSBY") ? wire::Form::binary : wire::Form::json);
  shared_.outgoing.clear();
  wire::append_message(shared_.outgoing, form, message);
  write(shared_.outgoing);
}

void Connection::resume() {
  if (std::exchange(paused_, false)) digest();
}

void Connection::mark_logged_in() {
  if (state_ != State::open) return;
  logged_in_ = true;
  deadline_ = Clock::now() + shared_.limits.idle_timeout;
}

void Connection::dismiss(std::string_view code, const Phrase& message) {
  send_message(wire::error(code, shared_.handler.wording_for(id_, message)));
  if (state_ != State::open) return;
  leave(message.text);
  deadline_ = Clock::now() + time_to_part;
  transport_->finish();
  read();
}

void Connection::check_deadline(Clock::time_point now) {
  if (now < deadline_) return;
  // It is the server that is slow.
  if (state_ == State::open && paused_ && !logged_in_) return;
  if (state_ == State::open && rejection_ != nullptr) {
    dismiss(rejection_->code, rejection_->message);
  } else if (state_ == State::open) {
    dismiss("timeout",
            logged_in_ ? phrase("You were away for too long.") : phrase("You did not log in in time."));
  } else {
    close({});
  }
}

void Connection::read() {
  if (state_ == State::closed || std::exchange(reading_, true)) return;
  transport_->read(chunk_, shared_from_this());
}

void Connection::on_read(const ErrorCode& error, std::size_t size) {
  reading_ = false;
  if (error) {
    close(reason_for(error));
  } else if (state_ == State::open) {
    received_.append(chunk_.data(), size);
    digest();
  } else {
    read();
  }
}

/// Hands over the whole messages that have arrived. It reads on only once none is left, so a client
/// that is paused or too fast is held back by TCP itself.
void Connection::digest() {
  const Clock::time_point now = Clock::now();
  std::string_view rest = received_;
  bool wants_more = false;
  try {
    while (state_ == State::open && !paused_ && !wants_more && pace_.next_allowed() <= now) {
      wants_more = !take_message(rest, now);
    }
  } catch (const wire::ProtocolError& error) {
    dismiss(error.code(), error.what());
  }
  received_.erase(0, received_.size() - rest.size());
  if (wants_more) {
    read();
  } else if (state_ == State::open && !paused_) {
    if (!throttle_) throttle_ = std::make_unique<Timer>(shared_.loop, [this] { digest(); });
    throttle_->fire_at(pace_.next_allowed());
  }
}

std::optional<wire::Form> Connection::take_opening(std::string_view& bytes) const {
  const ProxyHeader::State header = ProxyHeader::at_start_of(bytes).state;
  if (header == ProxyHeader::State::incomplete) return std::nullopt;
  if (header == ProxyHeader::State::absent) return wire::take_opening(bytes);
  if (rejection_ != nullptr)
    throw wire::ProtocolError(rejection_->code, std::string(rejection_->message.text));
  throw wire::ProtocolError("bad_proxy", "a PROXY header is taken only from the server's trusted_proxies");
}

bool Connection::take_message(std::string_view& bytes, Clock::time_point now) {
  if (!form_) form_ = take_opening(bytes);
  if (!form_) return false;
  if (rejection_ != nullptr)
    throw wire::ProtocolError(rejection_->code, std::string(rejection_->message.text));
  const wire::Form form = *form_;
  const std::optional<std::string_view> frame = wire::take_frame(bytes, form, shared_.limits.message_bytes);
  if (!frame) return false;
  pace_.count(now);
  if (logged_in_) deadline_ = now + shared_.limits.idle_timeout;
  deliver(*frame, form);
  return true;
}

void Connection::deliver(std::string_view frame, wire::Form form) {
  try {
    wire::decode(frame, form, shared_.message);
  } catch (const wire::ProtocolError& error) {
    send_message(wire::error(error.code(), error.what()));
    return;
  }
  if (form == wire::Form::json) shared_.message.SerializeToString(&shared_.incoming);
  shared_.handler.on_message(id_, shared_.message,
                             form == wire::Form::json ? shared_.incoming : frame.substr(1));
}

void Connection::write(std::string_view bytes) {
  if (const ErrorCode error = transport_->write(bytes)) close(reason_for(error));
}

void Connection::report_when_caught_up() {
  unreported_bytes_ = 0;
  transport_->when_drained([weak = weak_from_this()] {
    if (const auto self = weak.lock(); self && self->is_open()) self->shared_.handler.on_caught_up(self->id_);
  });
}

void Connection::leave(std::string_view reason) {
  if (state_ != State::open) return;
  state_ = State::parting;
  if (rejection_ != nullptr) return;
  shared_.loop.post(
      [&handler = shared_.handler, id = id_, why = std::string(reason)] { handler.on_close(id, why); });
}

void Connection::close(std::string_view reason) {
  leave(reason);
  if (std::exchange(state_, State::closed) == State::closed) return;
  transport_->close();
  shared_.loop.post([&shared = shared_, id = id_] { shared.forget(id); });
}

}  // namespace passerby::net
