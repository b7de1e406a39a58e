// Where each host takes its hooks, and the block that installs the recorder there.
import type { Host } from "../../lib/model/facts";

interface HookSettings {
  name: string;
  file: string;
  note?: string;
  block(command: string): object;
}

const running = (command: string, matcher?: string) => [{ matcher, hooks: [{ type: "command", command }] }];
const startAndStop = (command: string) => ({ SubagentStart: running(command), SubagentStop: running(command) });

export const HOOK_SETTINGS: Record<Host, HookSettings> = {
  claude: {
    name: "Claude Code",
    file: "~/.claude/settings.json",
    block: (command) => ({
      hooks: {
        SessionStart: running(command),
        ...startAndStop(command),
        StopFailure: running(command),
        PostToolUse: running(command, "Agent|Task|SubagentHandback"),
      },
    }),
  },
  codex: {
    name: "Codex",
    file: "~/.codex/hooks.json",
    note: "Codex runs a new hook only after you trust it.",
    block: (command) => ({ hooks: startAndStop(command) }),
  },
  grok: {
    name: "Grok Build",
    file: "~/.grok/hooks/seatwise.json",
    block: (command) => ({ hooks: startAndStop(command) }),
  },
  cursor: {
    name: "Cursor",
    file: "~/.cursor/hooks.json",
    note: "This follows Cursor's hook reference, and was never tried in a running Cursor.",
    block: (command) => ({ version: 1, hooks: { subagentStart: [{ command }], subagentStop: [{ command }] } }),
  },
};
