"""A busy event under kills, full disks, a bad network and a stepped clock."""
