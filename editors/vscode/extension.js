const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @param {import("vscode").ExtensionContext} context */
exports.activate = async (context) => {
  const command = workspace.getConfiguration("passerby").get("program", "passerby");
  // What a script may name changes with these.
  const gameFiles = workspace.createFileSystemWatcher("**/{config,scripts}/**");
  const client = new LanguageClient(
    "passerby",
    "Passerby",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "npc" }], synchronize: { fileEvents: gameFiles } },
  );
  context.subscriptions.push(gameFiles, client);
  await client.start();
};
