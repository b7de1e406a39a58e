ALTER TABLE `status` ADD `unvacuumed` integer DEFAULT false NOT NULL;
--> statement-breakpoint
UPDATE `status` SET `unvacuumed` = true, `revision` = `revision` + 1;
--> statement-breakpoint
UPDATE `sources` SET `signature` = NULL WHERE `path` NOT LIKE 'forgotten/%';
