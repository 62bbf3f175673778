"""The organiser's own PDF: its grids are found and proofread, and its pages are stamped."""
