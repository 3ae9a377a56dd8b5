"""Small drawings in characters: big letters, playing cards, dice and pictures in half blocks."""
