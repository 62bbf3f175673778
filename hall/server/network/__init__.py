"""Connections, below any route: taking them, limiting them, and hearing staff first."""
