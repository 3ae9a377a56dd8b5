"""The steps of a round, one to a file: deal, levels, readings, and then a turn, a reveal and an offer for each pawn."""
