"""Paper: prints sheets, finds them in pictures and reads their marks."""
