"""The standings as files to hand out: CSV, xlsx, JSON, a PDF and a results site."""
