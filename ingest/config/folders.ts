// Where Seatwise keeps its own files. Nothing here creates them.
import { join } from "node:path";
import envPaths from "env-paths";

const folders = () => envPaths("seatwise", { suffix: "" });

export const dataFolder = (): string => folders().data;

export const defaultStorePath = (): string => join(dataFolder(), "seatwise.db");

export const defaultConfigPath = (): string => join(folders().config, "config.toml");

export const trialFilePath = (): string => join(dataFolder(), "trials.json");

export const recorderLogPath = (): string => join(dataFolder(), "hooks.jsonl");
