"""Format 1: tables, their decks, tables that would not load, and guests' profiles."""

SCHEMA = (
    "CREATE TABLE tables (code TEXT PRIMARY KEY, snapshot BLOB NOT NULL)",
    "CREATE TABLE decks (code TEXT PRIMARY KEY, deck BLOB NOT NULL)",
    "CREATE TABLE set_aside (code TEXT, at TEXT DEFAULT CURRENT_TIMESTAMP, snapshot BLOB, deck BLOB)",
    "CREATE TABLE guests (id TEXT UNIQUE, profile BLOB NOT NULL)",
)
