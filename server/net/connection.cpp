#include "net/connection.hpp"

#include <boost/asio/write.hpp>

namespace passerby::net {
namespace {

namespace asio = boost::asio;

/// Left to itself, the kernel would keep megabytes for each client that does not read.
constexpr int kernel_send_buffer_bytes = 128 << 10;

constexpr std::chrono::seconds time_to_part{2};

}  // namespace

Connection::Connection(ConnectionId id, Socket socket, Shared& shared)
    : id_(id),
      socket_(std::move(socket)),
      shared_(shared),
      deadline_(Clock::now() + shared.limits.login_timeout),
      pace_(shared.limits.commands_per_second) {}

void Connection::start() {
  ErrorCode error;
  socket_.set_option(asio::ip::tcp::no_delay(true), error);
  socket_.set_option(Socket::send_buffer_size(kernel_send_buffer_bytes), error);
  socket_.non_blocking(true, error);
  if (error) {
    close(error.message());
  } else {
    read();
  }
}

std::string Connection::peer() const {
  ErrorCode gone;
  return socket_.remote_endpoint(gone).address().to_string();
}

void Connection::send_frames(std::string_view frames) {
  if (state_ != State::open) return;
  if (form_ == wire::Form::json) {
    if (!translator_) translator_ = std::make_unique<wire::JsonTranslator>();
    shared_.outgoing.clear();
    translator_->append(shared_.outgoing, frames);
    frames = shared_.outgoing;
  }
  write(frames);
  if (std::exchange(resumes_on_send_, false)) resume();
}

void Connection::send_message(const wire::ServerMessage& message) {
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

void Connection::dismiss(std::string_view code, std::string_view message) {
  send_message(wire::error(code, message));
  if (state_ != State::open) return;
  leave(message);
  deadline_ = Clock::now() + time_to_part;
  if (writing_.empty()) write_queued();
  read();
}

void Connection::check_deadline(Clock::time_point now) {
  if (now < deadline_) return;
  if (state_ == State::open) {
    dismiss("timeout", logged_in_ ? "silent for too long" : "did not log in in time");
  } else {
    close({});
  }
}

void Connection::read() {
  if (state_ == State::closed || std::exchange(reading_, true)) return;
  socket_.async_read_some(asio::buffer(chunk_),
                          [this, self = shared_from_this()](const ErrorCode& error, std::size_t size) {
                            reading_ = false;
                            if (error) {
                              close(error == asio::error::eof ? "closed by the client" : error.message());
                            } else if (state_ == State::open) {
                              received_.append(chunk_.data(), size);
                              digest();
                            } else {
                              read();
                            }
                          });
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

bool Connection::take_message(std::string_view& bytes, Clock::time_point now) {
  if (!form_) form_ = wire::take_opening(bytes);
  if (!form_) return false;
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

/// Nearly always the kernel takes it all at once, which is cheaper than an asynchronous write.
void Connection::write(std::string_view bytes) {
  if (writing_.empty()) {
    ErrorCode error;
    bytes.remove_prefix(socket_.write_some(asio::buffer(bytes), error));
    if (error && error != asio::error::would_block) {
      close(error.message());
      return;
    }
    if (bytes.empty()) return;
  }
  // Only what waits behind the write in progress counts, so one large packet alone closes nothing.
  if (queued_.size() > shared_.limits.send_queue_bytes) {
    close("does not read what it is sent (send_queue_bytes)");
    return;
  }
  queued_ += bytes;
  if (writing_.empty()) write_queued();
}

void Connection::write_queued() {
  // Swapped with a new string, so that a client that has caught up gives its memory back.
  std::string().swap(writing_);
  writing_.swap(queued_);
  if (!writing_.empty()) {
    asio::async_write(socket_, asio::buffer(writing_),
                      [this, self = shared_from_this()](const ErrorCode& error, std::size_t) {
                        if (error) {
                          close(error.message());
                        } else {
                          write_queued();
                        }
                      });
  } else if (state_ == State::parting) {
    ErrorCode ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
  }
}

void Connection::leave(std::string_view reason) {
  if (state_ != State::open) return;
  state_ = State::parting;
  shared_.loop.post(
      [&handler = shared_.handler, id = id_, why = std::string(reason)] { handler.on_close(id, why); });
}

void Connection::close(std::string_view reason) {
  leave(reason);
  if (std::exchange(state_, State::closed) == State::closed) return;
  ErrorCode ignored;
  socket_.close(ignored);
  shared_.loop.post([&shared = shared_, id = id_] { shared.forget(id); });
}

}  // namespace passerby::net
