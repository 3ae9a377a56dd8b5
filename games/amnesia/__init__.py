"""Amnesia: hear a phrase, sit through everyone else's, and say yours back."""
