-- Version 3 of the history adds one table.

-- The section, counted from 1, at which a lesson was left unfinished.
CREATE TABLE bookmarks (topic TEXT PRIMARY KEY, section INTEGER NOT NULL);
