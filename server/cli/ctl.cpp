#include <fmt/format.h>

#include "base/refusal.hpp"
#include "cli/admin_client.hpp"
#include "net/http_client.hpp"

namespace passerby::cli {
namespace {

namespace admin = runtime::admin;
using runtime::Json;

/// Prints an answer as its pages come. As JSON, they make up one object.
class AnswerPrinter {
 public:
  AnswerPrinter(const admin::Act& act, bool as_json)
      : listing_(act.listing),
        as_json_(as_json || act.name == std::string_view("export")),
        indent_(as_json ? -1 : 2) {}

  void print(Json page, bool is_last) {
    const bool is_first = std::exchange(is_first_, false);
    if (!as_json_) return fmt::print("{}", runtime::as_text(page));
    if (is_first && is_last) return fmt::print("{}\n", page.dump(indent_, ' ', true));

    const Json rows = std::exchange(page.at(listing_), Json::array());
    const char* before_row = indent_ < 0 ? "" : "\n    ";
    if (is_first) {
      const std::string frame = page.dump(indent_, ' ', true);
      const std::size_t end_of_list = frame.rfind(']');
      fmt::print("{}", frame.substr(0, end_of_list));
      ending_ = frame.substr(end_of_list);
    }
    for (const Json& row : rows)
      fmt::print("{}{}{}", std::exchange(comma_, ","), before_row, row.dump(-1, ' ', true));
    if (is_last) fmt::print("{}\n", ending_);
  }

 private:
  const char* listing_;
  bool as_json_;
  int indent_;
  bool is_first_ = true;
  const char* comma_ = "";
  std::string ending_;
};

void say_how_to_repeat(const admin::Act& act, const CtlOptions& options) {
  if (act.takes_a_key())
    fmt::print(stderr, "repeat the command with --key {}, and it will not be done twice\n",
               options.key->find(' ') == std::string::npos ? *options.key : '"' + *options.key + '"');
}

Exit report_failure(const Json& answer, const admin::Act& act, const CtlOptions& options) {
  if (options.json) fmt::print("{}\n", answer.dump(-1, ' ', true));
  const std::string code = answer["error"].at("code");
  fmt::print(stderr, "error: {}", runtime::as_text(answer["error"].at("message")));
  if (admin::leaves_doubt(code)) say_how_to_repeat(act, options);
  return code == "bad_arguments" ? Exit::wrong_call : Exit::failure;
}

Exit give_command(const admin::Credentials& server, const admin::Act& act, admin::Arguments arguments,
                  const CtlOptions& options) try {
  for (AnswerPrinter printer(act, options.json);;) {
    Json answer = ask_server(server, act, arguments, options);
    if (answer.contains("error")) return report_failure(answer, act, options);
    const bool is_last = act.listing == nullptr || options.limit || !answer.contains("next");
    if (!is_last) {
      arguments["after"] = answer["next"];
      answer.erase("next");
    }
    printer.print(std::move(answer), is_last);
    if (is_last) return Exit::success;
  }
} catch (const net::NoAnswer& failure) {
  fmt::print(stderr, "error: no answer from {}: {}\n", server.url, failure.what());
  if (failure.was_sent) say_how_to_repeat(act, options);
  return Exit::failure;
}

}  // namespace

std::string ctl_commands() {
  std::string text = "Commands:\n";
  for (const admin::Act& act : admin::all_acts())
    text += fmt::format("  {:<33}{}\n", act.usage(), act.summary);
  return text + fmt::format("  {:<33}{}", "console", "Prints a link to the operator's page");
}

Exit ctl(CtlOptions options, const WorldOptions& world) try {
  if (options.words == std::vector<std::string>{"console"}) {
    const admin::Credentials server = find_server(options, world, false);
    fmt::print("{}/#{}\n", server.url, server.token);
    return Exit::success;
  }
  const admin::Act& act = admin::act_named(options.words.front());
  admin::Arguments arguments = act.arguments_from({options.words.begin() + 1, options.words.end()});
  if (!options.after.empty()) arguments["after"] = options.after;
  if (options.limit) arguments["limit"] = std::to_string(*options.limit);
  act.check(arguments);
  if (!options.key) options.key = admin::new_key();
  admin::check_key(*options.key);
  return give_command(find_server(options, world, act.takes_a_key()), act, std::move(arguments), options);
} catch (const Refusal& refusal) {
  fmt::print(stderr, "error: {}", runtime::as_text(refusal.what()));
  return Exit::wrong_call;
}

}  // namespace passerby::cli
