"""The tables of a store, version by version."""

APPLICATION_ID = int.from_bytes(b"RmWr", "big")

# Entry N takes a store from version N to N + 1. A new store runs them all, so new and upgraded
# stores cannot differ. A released entry is never edited: a change is a new entry.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE sheets (
            id TEXT PRIMARY KEY NOT NULL,
            path TEXT,              -- relative to the store's folder
            strays TEXT NOT NULL    -- JSON: the settings of rooms that have left the sheet
        )""",
        """CREATE TABLE skins (
            digest TEXT PRIMARY KEY NOT NULL,
            content TEXT NOT NULL   -- JSON: tile layers, shared by the rooms of one map
        )""",
        """CREATE TABLE rooms (
            id TEXT PRIMARY KEY NOT NULL,
            kind TEXT,
            width INTEGER NOT NULL,
            height INTEGER NOT NULL,
            sheet TEXT REFERENCES sheets (id),
            weight REAL NOT NULL,
            turn INTEGER,
            starter INTEGER NOT NULL,
            x INTEGER,              -- its box on the sheet
            y INTEGER,
            skin TEXT REFERENCES skins (digest),
            drawing TEXT NOT NULL,  -- JSON
            checksum INTEGER NOT NULL
        )""",
        "CREATE INDEX rooms_by_sheet ON rooms (sheet)",
    ),
    (
        # JSON: the role, the depths and the like, where they are not as usual.
        "ALTER TABLE rooms ADD COLUMN settings TEXT NOT NULL DEFAULT '{}'",
        """UPDATE rooms SET settings = '{"once": "dungeon"}' WHERE starter""",
        # Until now a name was kept only in an id: `starter-NAME`, or `NAME-DIGEST`.
        "ALTER TABLE rooms ADD COLUMN name TEXT",
        "UPDATE rooms SET name = substr(id, 9) WHERE starter",
        """UPDATE rooms SET name = rtrim(rtrim(id, '0123456789abcdef'), '-')
            WHERE sheet IS NULL AND NOT starter""",
    ),
)
