const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/**
 * "Debug", above each test.
 * @param {import("vscode").TextDocument} document
 */
function lensesOf(document) {
  return [...document.getText().matchAll(/^[ \t]*\.test[ \t]+"((?:[^"\\\n]|\\.)*)"/gim)].map((found) => {
    const place = document.positionAt(found.index);
    const command = { title: "Debug", command: "passerby.debugTest", arguments: [document.uri, found[1]] };
    return new vscode.CodeLens(new vscode.Range(place, place), command);
  });
}

/** @param {string} command */
function registerDebugger(command) {
  const launch = { type: "passerby", request: "launch" };
  return [
    vscode.debug.registerDebugAdapterDescriptorFactory("passerby", {
      createDebugAdapterDescriptor: ({ workspaceFolder }) =>
        new vscode.DebugAdapterExecutable(command, ["dap"], { cwd: workspaceFolder?.uri.fsPath }),
    }),
    // F5 with no launch.json debugs the open file.
    vscode.debug.registerDebugConfigurationProvider("passerby", {
      resolveDebugConfiguration: (_folder, given) =>
        given.type
          ? given
          : { ...launch, name: "This file", program: vscode.window.activeTextEditor?.document.fileName },
    }),
    vscode.languages.registerCodeLensProvider({ pattern: "**/*.test.npc" }, { provideCodeLenses: lensesOf }),
    vscode.commands.registerCommand("passerby.debugTest", (uri, test) =>
      vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(uri), {
        ...launch,
        name: test,
        program: uri.fsPath,
        test,
      }),
    ),
  ];
}

/** @param {import("vscode").ExtensionContext} context */
exports.activate = async (context) => {
  const command = vscode.workspace.getConfiguration("passerby").get("program", "passerby");
  // What a script may name changes with these.
  const gameFiles = vscode.workspace.createFileSystemWatcher("**/{config,scripts}/**");
  const client = new LanguageClient(
    "passerby",
    "Passerby",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "npc" }], synchronize: { fileEvents: gameFiles } },
  );
  context.subscriptions.push(gameFiles, client, ...registerDebugger(command));
  await client.start();
};
