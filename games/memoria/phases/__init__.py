"""The steps of a story, one to a file: thinking, preparing, questions, voting, turning the votes, and the reveal."""
