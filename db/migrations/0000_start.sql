CREATE TABLE `decisions` (
	`id` text PRIMARY KEY NOT NULL,
	`body` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `facts` (
	`source_id` integer NOT NULL,
	`key` text NOT NULL,
	`as_of` integer NOT NULL,
	`body` text NOT NULL,
	PRIMARY KEY(`source_id`, `key`),
	FOREIGN KEY (`source_id`) REFERENCES `sources`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `folders` (
	`path` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `printouts` (
	`key` text PRIMARY KEY NOT NULL,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `readings` (
	`source_id` integer PRIMARY KEY NOT NULL,
	`keys` blob,
	`progress` text,
	`responses` text,
	FOREIGN KEY (`source_id`) REFERENCES `sources`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `roots` (
	`kind` text NOT NULL,
	`path` text NOT NULL,
	`read_at` integer NOT NULL,
	`reaches` text NOT NULL,
	`unreadable` text NOT NULL,
	`paired_with` text,
	`gaps` text NOT NULL,
	PRIMARY KEY(`kind`, `path`)
);
--> statement-breakpoint
CREATE TABLE `sources` (
	`id` integer PRIMARY KEY NOT NULL,
	`machine` text NOT NULL,
	`kind` text NOT NULL,
	`reader` text NOT NULL,
	`path` text NOT NULL,
	`place` text,
	`signature` integer,
	`read_at` integer NOT NULL,
	`first_at` integer,
	`skipped_lines` integer DEFAULT 0 NOT NULL,
	`problems` text,
	`is_fresh` integer DEFAULT true NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sources_identity` ON `sources` (`path`,`reader`,`machine`);--> statement-breakpoint
CREATE TABLE `status` (
	`machine` text PRIMARY KEY NOT NULL,
	`revision` integer DEFAULT 0 NOT NULL,
	`unsettled` integer DEFAULT false NOT NULL,
	`unscrubbed` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE `summaries` (
	`source_id` integer PRIMARY KEY NOT NULL,
	`shared_count` integer NOT NULL,
	`summary` text NOT NULL,
	FOREIGN KEY (`source_id`) REFERENCES `sources`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `tombstones` (
	`id` integer PRIMARY KEY NOT NULL,
	`body` text NOT NULL
);
