#include "sim/core/interest/audience.hpp"

#include "base/names.hpp"

namespace passerby::sim {

void Audience::send_to(Player& player, const wire::ServerMessage& message, Overflow::Address address,
                       const Glosses& glosses) {
  Mailing mailing = mailing_of(message, glosses);
  deliver(player, mailing, address);
}

void Audience::send_within(Vec point, Millitiles radius, const wire::ServerMessage& message,
                           const Glosses& glosses) {
  Mailing mailing = mailing_of(message, glosses);
  nearby_.visit_players(point, radius, [&](Player& player, Vec) { deliver(player, mailing); });
}

void Audience::send_to_all(const wire::ServerMessage& message, const Glosses& glosses) {
  Mailing mailing = mailing_of(message, glosses);
  for (Player* player : nearby_.all_players()) deliver(*player, mailing);
}

Audience::Mailing Audience::mailing_of(const wire::ServerMessage& message, const Glosses& glosses) const {
  return {message, glosses.empty() || zone_.content().translations->is_empty() ? nullptr : &glosses};
}

SendBuffer::Encoded Audience::encode(Mailing& mailing, Language language) {
  for (const auto& [its_language, encoded] : mailing.encoded) {
    if (mailing.glosses == nullptr || its_language == language) return encoded;
  }
  if (mailing.glosses == nullptr)
    return mailing.encoded.emplace_back(language, send_buffer_.write(mailing.message)).second;
  weight_delivered_ +=
      Translations::weight_of(mailing.glosses->text) + Translations::weight_of(mailing.glosses->speaker);
  const wire::ServerMessage translated =
      mailing.glosses->translate(mailing.message, zone_.content(), language);
  return mailing.encoded.emplace_back(language, send_buffer_.write(translated)).second;
}

void Audience::deliver(Player& player, Mailing& mailing, Overflow::Address address) {
  const SendBuffer::Encoded encoded = encode(mailing, player.language);
  if (Overflow::is_needed(player)) {
    weight_delivered_ += 4 + encoded.size / 2;
    overflow_.add(player, send_buffer_.read(encoded), address);
  } else {
    weight_delivered_ += 2 + encoded.size / 16;
    send_buffer_.deliver(player.send_queue, encoded);
  }
}

}  // namespace passerby::sim
