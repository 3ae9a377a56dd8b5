"""Format 7 adds fields for TVs, the audience and shared devices. An older table gets their defaults."""

SCHEMA = ()
