#include "protocol/json_translator.hpp"

#include <google/protobuf/util/json_util.h>

#include <array>
#include <charconv>
#include <memory>

#include "protocol/messages.hpp"

namespace passerby::wire {
namespace {

constexpr std::size_t most_memo_bytes = std::size_t{4} << 20;
constexpr std::size_t bytes_of_an_entry = 128;
constexpr std::size_t longest_integer = 20;

template <std::size_t Size>
char* put_text(char* at, const char (&text)[Size]) {  // NOLINT(modernize-avoid-c-arrays): a literal's size.
  return std::copy_n(text, Size - 1, at);
}

char* put_integer(char* at, std::uint64_t number) {
  return std::to_chars(at, at + longest_integer, number).ptr;
}

/// As the shortest decimal.
char* put_thousandths(char* at, std::int64_t thousandths) {
  if (thousandths < 0) *at++ = '-';
  const auto size = static_cast<std::uint64_t>(std::abs(thousandths));
  at = put_integer(at, size / 1000);
  const auto rest = static_cast<unsigned>(size % 1000);
  at[0] = '.';
  at[1] = static_cast<char>('0' + rest / 100);
  at[2] = static_cast<char>('0' + rest / 10 % 10);
  at[3] = static_cast<char>('0' + rest % 10);
  return at + (rest == 0 ? 0 : 2 + int{rest % 100 != 0} + int{rest % 10 != 0});
}

/// Such as `,"kind":"npc","name":"Bran"`.
std::string print_appearance(std::string_view bytes) {
  Entity entity;
  if (!entity.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())))
    throw ProtocolError("bad_frame", "a snapshot is damaged");
  // Its own default values are left out, since they are the id and the motion. Those of its vitals are not.
  const std::unique_ptr<Vitals> vitals(entity.release_vitals());
  std::string fields;
  std::ignore = google::protobuf::util::MessageToJsonString(entity, &fields);
  fields.pop_back();
  fields.replace(0, 1, fields.size() > 1 ? "," : "");
  if (!vitals) return fields;
  append_message(fields += R"(,"vitals":)", Form::json, *vitals);
  fields.pop_back();
  return fields;
}

/// Each element has brought a comma along.
void end_list(std::string& out, std::string_view then) {
  if (out.back() == ',') out.pop_back();
  out += then;
}

}  // namespace

template <class Printer>
const std::string& JsonTranslator::Memo::of(std::string_view bytes, const Printer& print) {
  if (const auto known = texts_.find(bytes); known != texts_.end()) return known->second;
  if (bytes_ > most_memo_bytes) *this = {};
  const std::string& text = texts_.emplace(bytes, print(bytes)).first->second;
  bytes_ += bytes.size() + text.size() + bytes_of_an_entry;
  return text;
}

void JsonTranslator::append(std::string& out, std::string_view binary_frames, std::uint32_t& rate) {
  while (const auto frame = take_frame(binary_frames, Form::binary, binary_frames.size())) {
    if (frame->starts_with(static_cast<char>(FrameKind::snapshot))) {
      append_snapshot(out, frame->substr(1), rate);
      continue;
    }
    const std::string& line = lines_.of(*frame, [](std::string_view bytes) {
      std::string printed;
      append_message(printed, Form::json, ServerDecoder(Form::binary).decode(bytes));
      return printed;
    });
    if (line.starts_with(R"({"welcome")")) rate = ServerDecoder(Form::binary).decode(*frame).welcome().rate();
    out += line;
  }
}

void JsonTranslator::append_snapshot(std::string& out, std::string_view payload, std::uint32_t rate) {
  snapshot::Reader reader(payload);
  out.append(R"({"snapshot":{"tick":)").append(std::to_string(reader.tick())).append(R"(,"enter":[)");
  updates_.clear();
  leavers_.clear();
  while (const std::optional<snapshot::Record> record = reader.next()) {
    if (record->change == snapshot::Change::leave) {
      leavers_.append(std::to_string(record->id)) += ',';
    } else {
      append_entity(record->change == snapshot::Change::enter ? out : updates_, *record, rate);
    }
  }
  end_list(out, R"(],"update":[)");
  end_list(out += updates_, R"(],"leave":[)");
  end_list(out += leavers_, "]}}\n");
}

void JsonTranslator::append_entity(std::string& out, const snapshot::Record& record, std::uint32_t rate) {
  std::array<char, 8 * longest_integer> text;
  char* end = put_integer(put_text(text.data(), R"({"id":)"), record.id);
  end = put_thousandths(put_text(end, R"(,"x":)"), record.motion.x);
  end = put_thousandths(put_text(end, R"(,"y":)"), record.motion.y);
  end = put_thousandths(put_text(end, R"(,"vx":)"), std::int64_t{record.motion.vx} * rate);
  end = put_thousandths(put_text(end, R"(,"vy":)"), std::int64_t{record.motion.vy} * rate);
  if (record.appearance.empty()) {
    out.append(text.data(), put_text(end, "},"));
  } else {
    out.append(text.data(), end).append(appearances_.of(record.appearance, print_appearance)).append("},");
  }
}

}  // namespace passerby::wire
