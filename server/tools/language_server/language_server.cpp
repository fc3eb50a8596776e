#include "tools/language_server/language_server.hpp"

#include <utility>
#include "base/unicode.hpp"
#include "tools/framing/transport.hpp"
#include "tools/language_server/features.hpp"

namespace passerby::tools::lsp {

namespace {

using Code = RequestError::Code;

/// Diagnostics wait for so long a pause in the typing.
constexpr std::chrono::milliseconds pause_in_typing{100};

Json capabilities() {
  constexpr int whole_text = 1;
  return {{"textDocumentSync", {{"openClose", true}, {"change", whole_text}, {"save", true}}},
          {"completionProvider", {{"triggerCharacters", {".", "\"", "{"}}}},
          {"signatureHelpProvider", {{"triggerCharacters", {" ", ","}}}},
          {"hoverProvider", true},
          {"definitionProvider", true},
          {"referencesProvider", true},
          {"renameProvider", {{"prepareProvider", true}}},
          {"documentSymbolProvider", true},
          {"documentFormattingProvider", true}};
}

class Session {
 public:
  Session(int input, std::FILE* output) : transport_(input, output) {}

  bool run() {
    while (const std::optional<std::string> body = transport_.receive()) {
      const Json message = Json::parse(*body, nullptr, false);
      if (message.is_object() && message.contains("method") && message["method"] == "exit") break;
      handle(message);
      if (has_stale_diagnostics_ && !transport_.has_more(pause_in_typing)) publish_diagnostics();
    }
    return stage_ == Stage::shut_down;
  }

 private:
  enum class Stage : std::uint8_t { starting, running, shut_down };

  void handle(const Json& message) {
    const bool wants_answer = !message.is_object() || (message.contains("id") && message.contains("method"));
    Json answer{{"id", message.is_object() ? message.value("id", Json()) : Json()}};
    const auto fail = [&](Code code, const char* why) {
      answer["error"] = {{"code", code}, {"message", why}};
    };
    try {
      if (!message.is_object()) throw RequestError(Code::parse_error, "a message must be a JSON object");
      const std::string method = message.value("method", "");
      const Json parameters = message.value("params", Json());
      if (!wants_answer) return take_note(method, parameters);
      Json result = respond(method, parameters);
      answer["result"] = std::move(result);
    } catch (const RequestError& error) {
      fail(error.code, error.what());
    } catch (const Json::exception& error) {
      fail(Code::invalid_params, error.what());
    } catch (const std::exception& error) {
      fail(Code::request_failed, error.what());
    }
    if (wants_answer) send(std::move(answer));
  }

  Json respond(const std::string& method, const Json& parameters) {
    if (method == "initialize") {
      stage_ = Stage::running;
      return {{"capabilities", capabilities()}, {"serverInfo", {{"name", "passerby"}}}};
    }
    if (stage_ != Stage::running)
      throw RequestError(stage_ == Stage::starting ? Code::not_initialized : Code::invalid_request,
                         "the server is not running");
    if (method == "shutdown") {
      stage_ = Stage::shut_down;
      return nullptr;
    }
    const std::map<std::string_view, Json (*)(const Subject&)> features{
        {"textDocument/completion", completion},        {"textDocument/hover", hover},
        {"textDocument/definition", definition},        {"textDocument/references", references},
        {"textDocument/prepareRename", prepare_rename}, {"textDocument/rename", rename},
        {"textDocument/signatureHelp", signature_help}, {"textDocument/documentSymbol", outline},
        {"textDocument/formatting", formatting}};
    if (!features.contains(method))
      throw RequestError(Code::method_not_found, "there is no method " + method);
    const std::string path = path_of(parameters.at("textDocument").at("uri"));
    if (!buffers_.contains(path)) throw RequestError(Code::invalid_params, "that document is not open");
    const SourceFile file(path, buffers_.at(path));
    const std::size_t offset =
        parameters.contains("position") ? offset_at(file.text(), parameters["position"]) : 0;
    return features.at(method)({project_of(path), buffers_, file, offset, parameters});
  }

  void take_note(const std::string& method, const Json& parameters) {
    const auto path = [&] { return path_of(parameters.at("textDocument").at("uri")); };
    if (method == "textDocument/didOpen") {
      keep(path(), parameters.at("textDocument").at("text"));
    } else if (method == "textDocument/didChange") {
      for (const Json& change : parameters.at("contentChanges")) keep(path(), change.at("text"));
    } else if (method == "textDocument/didClose") {
      buffers_.erase(path());
    } else if (method != "textDocument/didSave" && method != "workspace/didChangeWatchedFiles") {
      return;
    }
    projects_.clear();
    has_stale_diagnostics_ = true;
  }

  void keep(const std::string& path, std::string text) {
    for (const char* no_script : {".json", ".tmj", ".tmx", ".tsj", ".tsx"}) {
      if (path.ends_with(no_script)) return;
    }
    // An editor that sends the mark counts it as one character.
    if (text.starts_with(unicode::byte_order_mark)) text.replace(0, unicode::byte_order_mark.size(), " ");
    buffers_[path] = std::move(text);
  }

  const Project& project_of(const std::string& script) {
    const std::string root = Project::root_of(script);
    return projects_.try_emplace(root, root, buffers_).first->second;
  }

  /// For all files of the games that have a script open.
  void publish_diagnostics() {
    has_stale_diagnostics_ = false;
    std::map<std::string, std::set<Json>> by_file;
    for (const auto& [path, text] : buffers_) {
      by_file[path];
      try {
        project_of(path);
      } catch (const std::exception& error) {
        by_file[path].insert(describe({{path}, error.what()}));
      }
    }
    for (const auto& [root, project] : projects_) {
      for (const Diagnostic& fault : project.faults()) by_file[fault.location.path].insert(describe(fault));
    }
    for (const std::string& path : std::exchange(files_with_faults_, {})) by_file[path];
    for (const auto& [path, faults] : by_file) {
      if (!faults.empty()) files_with_faults_.insert(path);
      send({{"method", "textDocument/publishDiagnostics"},
            {"params", {{"uri", uri_of(path)}, {"diagnostics", faults}}}});
    }
  }

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    transport_.send(message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  static Json describe(const Diagnostic& fault) {
    return {{"range", range_of_word_at(fault.location)},
            {"severity", fault.severity == Severity::warning ? 2 : 1},
            {"source", "passerby"},
            {"message", fault.message}};
  }

  Transport transport_;
  Stage stage_ = Stage::starting;
  content::Buffers buffers_;
  /// By root. They are read when they are first needed after a change.
  std::map<std::string, Project> projects_;
  bool has_stale_diagnostics_ = false;
  std::set<std::string> files_with_faults_;
};

}  // namespace

bool serve(int input, std::FILE* output) {
  return Session(input, output).run();
}

}  // namespace passerby::tools::lsp
