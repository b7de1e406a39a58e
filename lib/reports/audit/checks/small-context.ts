import { type Cause, type Finding, onLaunch } from "../../../model/finding";
import type { Route } from "../route";

const SMALL: Cause = {
  kind: "small-context",
  cause: "Haiku 4.5 was a session's model. Its 200K context is too small to lead from.",
  remedy: "Keep it for lookups, and start sessions on a model with a 1M context.",
};

export const smallContext = ({ launch }: Route): Finding[] =>
  launch.seat === "session" && launch.model === "claude-haiku-4-5" ? [onLaunch(launch, SMALL, "Ran haiku-4-5.")] : [];
