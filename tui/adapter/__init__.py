"""Between Textual and one of many remote terminals. Nothing else touches Textual's private parts."""
