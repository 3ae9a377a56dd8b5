"""The two themes, and the stylesheets."""
