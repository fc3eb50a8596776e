#include "sim/interest/mail.hpp"

#include "protocol/framing.hpp"

namespace passerby::sim {

Mail::Letter Mail::write(const wire::ServerMessage& message) {
  const std::size_t offset = frames_.size();
  wire::append_frame(frames_, message);
  return {offset, frames_.size() - offset};
}

Mail::Letter Mail::copy(std::string_view frames) {
  frames_ += frames;
  return {frames_.size() - frames.size(), frames.size()};
}

void Mail::deliver(Mailbox& mailbox, Letter letter) {
  const auto index = static_cast<std::uint32_t>(deliveries_.size());
  (mailbox.first == Mailbox::none ? mailbox.first : deliveries_[mailbox.last].next) = index;
  mailbox.last = index;
  mailbox.bytes += static_cast<std::uint32_t>(letter.size);
  deliveries_.push_back({letter, Mailbox::none});
}

void Mail::send_error(Mailbox& mailbox, std::string_view code, std::string_view message) {
  send(mailbox, wire::error(code, message));
}

void Mail::collect(Mailbox& mailbox, std::string& out) const {
  for (std::uint32_t index = mailbox.first; index != Mailbox::none; index = deliveries_[index].next) {
    out.append(frames_, deliveries_[index].letter.offset, deliveries_[index].letter.size);
  }
  mailbox = {};
}

void Mail::clear() {
  frames_.clear();
  deliveries_.clear();
}

}  // namespace passerby::sim
