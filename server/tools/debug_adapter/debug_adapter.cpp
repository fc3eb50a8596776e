#include "tools/debug_adapter/debug_adapter.hpp"

#include <thread>

#include "runtime/debugging/probe.hpp"
#include "tools/debug_adapter/debuggee.hpp"
#include "tools/framing/transport.hpp"

namespace passerby::tools::dap {
namespace {

using runtime::Json;
using runtime::debugging::Debugger;

Json abilities() {
  Json all{{"exceptionBreakpointFilters",
            Json::array({{{"filter", "faults"}, {"label", "Faults"}, {"default", true}}})}};
  for (const char* each : {"ConfigurationDoneRequest", "ConditionalBreakpoints", "HitConditionalBreakpoints",
                           "LogPoints", "DataBreakpoints", "EvaluateForHovers", "StepBack",
                           "ExceptionInfoRequest", "DelayedStackTraceLoading"})
    all[std::string("supports") + each] = true;
  return all;
}

/// Passes the editor's requests on: to a debugger of its own, whose debuggee has a thread, or to a server's.
class Adapter : Pinned {
 public:
  Adapter(int input, std::FILE* output, const content::Overrides& overrides,
          const std::function<Exchange(const Json&)>& find_server)
      : transport_(input, output), overrides_(overrides), find_server_(find_server) {}

  ~Adapter() {
    if (debugger_) debugger_->let_go();
  }

  void run() {
    for (bool goes_on = true; goes_on;) {
      while (server_ && !transport_.has_more({})) ask_server(nullptr);
      const std::optional<std::string> body = transport_.receive();
      const Json request = body ? Json::parse(*body, nullptr, false) : Json{{"command", "disconnect"}};
      if (!request.is_object()) throw std::runtime_error("a message must be a JSON object");
      goes_on = request.value("command", Json()) != "disconnect";
      try {
        handle(request);
      } catch (const std::exception& error) {
        Json refusal = Debugger::refusal_of(request, error.what());
        refusal["body"]["error"] = {
            {"id", 1}, {"format", "{why}"}, {"variables", {{"why", error.what()}}}, {"showUser", true}};
        send(std::move(refusal));
      }
    }
  }

 private:
  void handle(const Json& request) {
    const std::string command = request.at("command");
    const Json arguments = request.value("arguments", Json::object());
    if (command == "initialize") {
      if (!arguments.value("linesStartAt1", true) || !arguments.value("columnsStartAt1", true))
        throw std::runtime_error("lines and columns must count from 1");
      return send(Debugger::response_to(request, abilities()));
    }
    if (command == "launch" || command == "attach") {
      if (debugger_ || server_) throw std::runtime_error("something is being debugged already");
      command == "launch" ? launch(arguments) : attach(request);
      send(Debugger::response_to(request, Json::object()));
      return send(Debugger::event("initialized"));
    }
    if (server_) {
      ask_server(request);
    } else if (debugger_ && command != "disconnect") {
      debugger_->handle(request);
    } else if (command != "disconnect") {
      throw std::runtime_error("nothing is being debugged");
    }
    if (command == "disconnect") send(Debugger::response_to(request, Json::object()));
    if (command == "configurationDone" && debugger_ && !thread_.joinable())
      thread_ = std::jthread([this] { run_debuggee(); });
  }

  void launch(const Json& arguments) {
    debuggee_ = Debuggee::load(arguments, overrides_);
    debugger_ =
        std::make_shared<Debugger>(runtime::debugging::Sources(debuggee_.game, debuggee_.is_a_recording),
                                   false, [this](Json message) { send(std::move(message)); });
    debugger_->learn(debuggee_.programs);
    if (arguments.value("stopOnEntry", false)) debugger_->stop_on_entry();
    if (arguments.value("noDebug", false)) debugger_->never_stop();
  }

  void run_debuggee() {
    bool went_well = false;
    do {
      runtime::debugging::Probe probe(debugger_);
      try {
        went_well = debuggee_.run(probe, [this](const char* category, const std::string& line) {
          debugger_->print(category, line);
        });
      } catch (const Debugger::Interruption&) {
        went_well = false;
      } catch (const std::exception& error) {
        send(Debugger::event("output",
                             {{"category", "stderr"}, {"output", std::string(error.what()) + '\n'}}));
      }
    } while (debugger_->starts_again());
    send(Debugger::event("exited", {{"exitCode", went_well ? 0 : 1}}));
    send(Debugger::event("terminated"));
  }

  void attach(Json request) {
    Json& arguments = request["arguments"];
    arguments["game"] = std::filesystem::absolute(arguments.is_object() ? arguments.value("game", ".") : ".")
                            .lexically_normal();
    Exchange found = find_server_(arguments);
    found(request);
    server_ = std::move(found);
    send(Debugger::event("capabilities", {{"capabilities", {{"supportsStepBack", false}}}}));
  }

  void ask_server(const Json& request) try {
    for (Json& message : server_(request)) send(std::move(message));
  } catch (const std::runtime_error& error) {
    server_ = nullptr;
    if (request.is_object() && request["command"] != "disconnect")
      send(Debugger::refusal_of(request, error.what()));
    send(Debugger::event("output", {{"category", "stderr"}, {"output", std::string(error.what()) + '\n'}}));
    send(Debugger::event("terminated"));
  }

  void send(Json message) {
    const std::scoped_lock lock(sending_);
    message["seq"] = ++sent_;
    transport_.send(runtime::as_line(message));
  }

  Transport transport_;
  const content::Overrides& overrides_;
  const std::function<Exchange(const Json&)>& find_server_;
  std::mutex sending_;
  std::int64_t sent_ = 0;

  Exchange server_;
  Debuggee debuggee_;
  std::shared_ptr<Debugger> debugger_;
  std::jthread thread_;
};

}  // namespace

void serve(int input, std::FILE* output, const content::Overrides& overrides,
           const std::function<Exchange(const Json&)>& find_server) {
  Adapter(input, output, overrides, find_server).run();
}

}  // namespace passerby::tools::dap
